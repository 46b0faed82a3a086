#include "link/device.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::link {
namespace {

using namespace std::chrono_literals;

// Long enough for a boot, with a test of PSRAM.
constexpr auto kGreetingPatience = 10s;
constexpr int kLengthyPatienceFactor = 30;

// ESP-IDF's first line about a crash, or else the first thing that the device printed.
std::string_view telling_line(std::string_view output) {
    constexpr std::array kSigns{"Guru Meditation", "abort()",  "assert failed",
                                "stack overflow",  "Brownout", "rst:"};
    for (std::string_view rest = output; !rest.empty();) {
        const std::string_view line = take_until(rest, '\n');
        if (std::ranges::any_of(kSigns, [&](const char* sign) {
                return line.find(sign) != std::string_view::npos;
            }))
            return line;
    }
    return take_until(output, '\n');
}

// A reply that passed its checksums and still makes no sense comes from some other firmware.
auto understand(const auto& read) {
    try {
        return read();
    } catch (const results::Json::exception& error) {
        throw RunAborted(fmt::format(
            "the target's reply makes no sense ({}); flash this release's firmware", error.what()));
    } catch (const results::FormatError& error) {
        throw RunAborted(fmt::format(
            "the target's reply makes no sense ({}); flash this release's firmware", error.what()));
    }
}

}  // namespace

Device::Device(std::unique_ptr<Channel> channel)
    : channel_(std::move(channel)), exchange_(*channel_) {
    // Ends whatever a person left running or half typed.
    channel_->write("\x03");
    try {
        description_ = greet();
    } catch (const RunAborted& error) {
        if (os::interrupted()) throw;
        const std::string output = exchange_.recent_output();
        throw RunAborted(
            fmt::format("no greeting: {}. Check that espbench's firmware runs there, and the baud "
                        "rate (--baud).{}{}",
                        error.what(), output.empty() ? "" : " It printed: ", telling_line(output)));
    }
}

results::Run Device::greet() {
    const results::Json hello = ask(fmt::format("hello {}", std::time(nullptr)), kGreetingPatience);
    return understand([&] {
        if (hello.at("protocol") != kProtocolVersion) {
            throw BadInput(
                "the firmware speaks another version of the protocol. Flash this release's "
                "firmware.");
        }
        patience_ = std::chrono::seconds(hello.at("patience_s").get<std::uint16_t>());
        return results::run_from_json(hello.at("run"));
    });
}

std::vector<CaseEntry> Device::cases() {
    const results::Json list = ask("cases", patience_);
    return understand([&] {
        std::vector<CaseEntry> entries;
        for (const results::Json& entry : list)
            entries.push_back({entry.at(0), entry.at(1), entry.at(2), entry.at(3)});
        return entries;
    });
}

results::Row Device::measure(const CaseEntry& entry, std::uint32_t samples) {
    const auto patience =
        patience_ * (entry.effort == Effort::lengthy ? kLengthyPatienceFactor : 1);
    try {
        const auto reply = ask(
            fmt::format("measure {} {} {} {}", samples, entry.id, entry.provider, entry.variant),
            patience);
        return understand([&] { return results::row_from_json(reply); });
    } catch (const DeviceRestarted& restart) {
        if (greet().build != description_.build)
            throw RunAborted("the target restarted with other firmware");
        results::Row row;
        row.id = entry.id;
        row.provider = entry.provider;
        row.variant = entry.variant;
        row.status = Outcome::failed;
        row.reason = fmt::format("the device restarted: {}", telling_line(restart.what()));
        return row;
    }
}

results::Json Device::ask(const std::string& request, std::chrono::seconds patience) {
    const std::string text = exchange_.request(request, patience);
    return understand([&] {
        results::Json reply = results::parse_json(text);
        if (reply.contains("error")) throw RunAborted(reply.at("error").get<std::string>());
        return reply;
    });
}

}  // namespace espbench::link
