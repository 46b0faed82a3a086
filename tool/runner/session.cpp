#include "runner/session.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "link/lasting_line.hpp"
#include "results/rounds.hpp"
#include "sdk/own_program.hpp"
#include "sdk/prerequisites.hpp"
#include "sdk/rv32_image.hpp"
#include "support/strings.hpp"

namespace espbench::runner {

std::filesystem::path rv32_image_of(const Target& target) {
    if (sdk::is_project(target.program)) {
        const bool is_tuned = target.profile == "tuned";
        return sdk::build_for_rv32(target.program,
                                   is_tuned ? sdk::tuned_lines() : std::vector<std::string>());
    }
    if (!target.program.empty()) return target.program;
    return sdk::Rv32Image::of_profile(target.profile.empty() ? "stock" : target.profile).file();
}

std::unique_ptr<link::Channel> open_target(const Target& target) {
    if (!target.port.empty())
        return link::open_lasting_line(link::resolve_port(target.port), target.baud_rate);
    if (target.kind == "host") {
        if (target.program.empty()) return link::start_host_device();
        if (!sdk::is_project(target.program)) return link::start_program(target.program);
        return link::start_program(sdk::build_for_host(target.program));
    }
    const std::filesystem::path image = rv32_image_of(target);
    sdk::require_qemu();
    return link::start_rv32_device(image);
}

Session::Session(std::unique_ptr<link::Device> device, Preparation& preparation)
    : device_(std::move(device)), preparation_(preparation), file_{device_->description(), {}, {}} {
    preparation_.introduce(*device_);
    offered_ = device_->cases();
}

void Session::use(const MediaOptions& media) {
    if (media.settings().empty()) return;
    lend_media(media, *device_);
    offered_ = device_->cases();
}

void Session::prepare(Needs needs) {
    prepared_ = needs;
    const link::Device::Network network = preparation_.prepare(*device_, prepared_);
    is_networked_ = !network.address.empty();
    if (!file_.run.heap_free_connected) file_.run.heap_free_connected = network.heap_free;
}

void Session::measure_link() {
    constexpr const char* kRoundTrip = "link.round-trip";
    constexpr std::uint32_t kSamples = 5;
    results::Run& run = file_.run;
    // A target that counts instructions has the PC's network, and no clock to time it with.
    if (!is_networked_ || !run.link.empty() || run.clock_resolution == 0.0) return;
    // A program with cases of its own, or a trimmed firmware, may lack the cases that measure it.
    if (std::ranges::count(offered_, kRoundTrip, &link::CaseEntry::id) == 0) return;
    const auto measure = [&](const char* id) {
        return device_->measure({id, std::string(kPlatformProvider), "", Effort::light, Needs::lab},
                                kSamples);
    };
    const results::Row round_trip = measure(kRoundTrip);
    if (round_trip.status != Outcome::ok) {
        fmt::print(stderr, "espbench: {}\n", printable(round_trip.reason));
        if (!preparation_.has_own_server())
            fmt::print(stderr, "If the device knows this PC by another address, try --address.\n");
        return;
    }
    run.link.emplace_back("round_trip_ns", round_trip.median.value_or(0));
    for (const auto& [name, id] : {std::pair{"send_bytes_per_s", "link.tcp.send/16384"},
                                   {"receive_bytes_per_s", "link.tcp.receive/16384"}}) {
        const results::Row row = measure(id);
        if (row.bytes && row.median > 0.0)
            run.link.emplace_back(name,
                                  std::round(static_cast<double>(*row.bytes) * 1e9 / *row.median));
    }
}

results::Row Session::measure(const link::CaseEntry& entry, std::uint32_t samples, Pass pass) {
    current_ = entry.id;
    // An access point that was missing at the start may have come since.
    if (has(entry.needs, Needs::lab) && !is_networked_) {
        prepare(prepared_);
        measure_link();
    }
    return device_->measure(entry, samples, pass);
}

results::Row Session::measure(const std::string& id, std::uint32_t samples) {
    return measure(prepare_for(id), samples);
}

const link::CaseEntry& Session::prepare_for(const std::string& id) {
    const auto entry = std::ranges::find(offered_, id, &link::CaseEntry::id);
    if (entry == offered_.end()) throw BadInput(fmt::format("the target has no case {}.", id));
    prepare(entry->needs);
    return *entry;
}

results::Row* Session::row_for(const link::CaseEntry& entry) {
    const auto found = std::ranges::find_if(file_.rows, [&](const results::Row& row) {
        return row.id == entry.id && row.provider == entry.provider && row.variant == entry.variant;
    });
    return found == file_.rows.end() ? nullptr : &*found;
}

const results::Row& Session::keep(const link::CaseEntry& entry, results::Row row) {
    results::Row* earlier = row_for(entry);
    if (earlier == nullptr) return file_.rows.emplace_back(std::move(row));
    results::keep_passed_rounds(*earlier, row);
    return *earlier = std::move(row);
}

}  // namespace espbench::runner
