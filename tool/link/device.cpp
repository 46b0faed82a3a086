#include "link/device.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/access_settings.hpp"
#include "core/bytes.hpp"
#include "results/modmult.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::link {
namespace {

using namespace std::chrono_literals;

// Long enough for a boot, with a test of PSRAM.
constexpr auto kGreetingPatience = 10s;
constexpr auto kLeavingPatience = 2s;
constexpr int kLengthyPatienceFactor = 30;
constexpr int kRestartPatienceFactor = 5;

// The first line about a crash, or else the first thing that the device printed.
std::string_view telling_line(std::string_view output) {
    constexpr std::array kSigns{"Guru Meditation", "abort()",    "assert failed", "stack overflow",
                                "Brownout",        "Guest trap", "rst:"};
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
[[noreturn]] void refuse_reply(const std::exception& error) {
    throw RunAborted(fmt::format(
        "the target's reply makes no sense ({}); flash this release's firmware", error.what()));
}

auto understand(const auto& read) {
    try {
        return read();
    } catch (const results::Json::exception& error) {
        refuse_reply(error);
    } catch (const results::FormatError& error) {
        refuse_reply(error);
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
    if (channel_->is_a_program() && description_.evidence == Evidence::host)
        lab_processor_ = os::present_processor();
}

Device::~Device() {
    take_leave();
}

results::Run Device::greet() {
    const results::Json hello =
        ask(fmt::format("hello {}{}", std::time(nullptr), has_greeted_ ? " again" : ""),
            kGreetingPatience);
    has_greeted_ = true;
    return understand([&] {
        if (hello.at("protocol") != kProtocolVersion) {
            throw BadInput(
                "the firmware speaks another version of the protocol. Flash this release's "
                "firmware, or build your --program again.");
        }
        patience_ = std::chrono::seconds(hello.at("patience_s").get<std::uint16_t>());
        restarts_for_each_case_ = hello.value("restarts", false);
        return results::run_from_json(hello.at("run"));
    });
}

void Device::start_afresh(const CaseEntry& entry) {
    const bool is_repeatable = !has(entry.needs, Needs::lab);
    ask(fmt::format("restart {:d} {:d}", is_repeatable, entry.effort == Effort::lengthy),
        patience_);
    greet();
    if (!is_repeatable) lend_again();
}

void Device::lend_again() {
    for (const auto& [name, value] : lent_) upload("use", name, value);
}

std::vector<CaseEntry> Device::cases() {
    const results::Json list = ask_until_answered("cases");
    return understand([&] {
        if (list.contains("refused")) throw BadInput(list.at("refused").get<std::string>());
        std::vector<CaseEntry> entries;
        results::Traits traits;  // Those of the case before, unless the entry has its own.
        for (const results::Json& entry : list) {
            if (entry.size() > 6) traits = results::parse_traits(entry.at(6).get<std::string>());
            traits.size = entry.at(5);
            const std::string id = entry.at(0);
            entries.push_back(
                {id, entry.at(1), entry.at(2), entry.at(3), entry.at(4),
                 traits.role == Role::unstated ? results::traits_from_id(id) : traits});
        }
        return entries;
    });
}

results::Row Device::measure(const CaseEntry& entry, std::uint32_t samples, Pass pass) {
    const std::string request =
        fmt::format("{} {} {} {} {}", pass == Pass::with_memory ? "measure" : "sample", samples,
                    entry.id, entry.provider, entry.variant);
    const auto turn = await_turn(has(entry.needs, Needs::radius | Needs::radio));
    // Any other case may have threads of its own, and keeps all the processors.
    const os::ProcessorTie tie(has(entry.needs, Needs::lab) ? lab_processor_ : std::nullopt);
    if (lab_processor_) channel_->share_tie();
    is_writing_ = has(entry.needs, Needs::medium);
    results::Row row = measure(entry, request, true);
    is_writing_ = false;
    share_verdicts(turn);
    if (row.status == Outcome::ok && results::modmult::is_stand_in(row, description_))
        row.conditions.emplace_back("differs", R"("software stands in for the RSA unit")");
    return row;
}

results::Row Device::measure(const CaseEntry& entry, const std::string& request, bool may_repeat) {
    const bool may_restart = may_repeat && has(entry.needs, Needs::restart);
    const unsigned interruptions = channel_->interruptions();
    auto patience = patience_ * (entry.effort == Effort::lengthy ? kLengthyPatienceFactor : 1);
    if (may_restart) patience *= kRestartPatienceFactor;
    try {
        if (restarts_for_each_case_) start_afresh(entry);
        const auto reply = ask(request, patience);
        if (has(entry.needs, Needs::lab)) note_verdicts();
        return understand([&] { return results::row_from_json(reply); });
    } catch (const DeviceRestarted& restart) {
        recover();
        // A board that was unplugged lost its power, which is no fault of the case.
        if (may_restart || (may_repeat && channel_->interruptions() != interruptions))
            return measure(entry, request, false);
        return results::row_for(
            entry, Outcome::failed,
            fmt::format("the device restarted: {}", telling_line(restart.what())));
    } catch (const DeviceStuck& stuck) {
        const std::string output = exchange_.recent_output();
        revive();
        return results::row_for(
            entry, Outcome::failed,
            fmt::format("{}{}{}", stuck.what(),
                        output.empty() ? "" : ", after printing: ", telling_line(output)));
    }
}

// The case still gets its row if this fails, and the next request ends the run.
void Device::revive() {
    try {
        channel_->reset();
        channel_->write("\x03");
        recover();
    } catch (const DeviceStuck&) {
        is_lost_ = true;
    }
}

void Device::restart_if_a_program() {
    if (!channel_->is_a_program()) return;
    channel_->reset();
    recover();
}

std::unique_lock<std::mutex> Device::await_turn(bool logs_in) {
    if (shared_ == nullptr || !logs_in) return {};
    std::unique_lock turn(shared_->turn);
    if (!shared_->record.empty()) lend(setting::kVerdicts, shared_->record);
    return turn;
}

void Device::share_verdicts(const std::unique_lock<std::mutex>& turn) {
    if (turn && lent_.contains(setting::kVerdicts)) shared_->record = lent_.at(setting::kVerdicts);
}

void Device::note_verdicts() {
    const results::Json bytes = ask_until_answered("verdicts");
    const auto record = understand([&] { return bytes.get<std::vector<std::uint8_t>>(); });
    if (!record.empty()) lent_[setting::kVerdicts] = text_of(record);
}

void Device::take_leave() {
    if ((lent_.empty() && !is_writing_) || is_lost_) return;
    lent_.clear();
    try {
        exchange_.request("bye", std::exchange(is_writing_, false) ? patience_ : kLeavingPatience,
                          Exchange::OnCtrlC::finish);
    } catch (const std::runtime_error&) {
        is_lost_ = true;  // It forgets them at its next greeting, command or start.
    }
}

void Device::recover() {
    try {
        if (greet().build != description_.build)
            throw RunAborted("the target restarted with other firmware");
        lend_again();
    } catch (const DeviceRestarted& restart) {
        throw RunAborted(
            fmt::format("the target keeps restarting: {}", telling_line(restart.what())));
    }
}

results::Json Device::ask_until_answered(const std::string& request) {
    try {
        return ask(request, patience_);
    } catch (const DeviceRestarted&) {
        recover();
        return ask(request, patience_);
    }
}

std::int64_t Device::heap_level() {
    const results::Json level = ask_until_answered("heap");
    return understand([&] { return level.get<std::int64_t>(); });
}

Device::Network Device::join_network() {
    const auto turn = await_turn(true);
    const results::Json reply = ask_until_answered("network");
    note_verdicts();
    share_verdicts(turn);
    return understand([&] {
        Network network{reply.value("address", ""), reply.value("reason", "")};
        if (reply.contains("heap_free")) network.heap_free = reply.at("heap_free");
        return network;
    });
}

void Device::store(const std::string& name, const std::string& value) {
    if (ask_until_answered("checksum " + name) != crc32(value)) upload("keep", name, value);
}

void Device::lend(const std::string& name, const std::string& value) {
    const auto [place, is_new] = lent_.try_emplace(name, value);
    if (is_new || std::exchange(place->second, value) != value) upload("use", name, value);
}

void Device::upload(const char* verb, const std::string& name, const std::string& value) {
    constexpr std::size_t kPieceSize =
        (Frame::kMaxPayload - std::string_view("piece 32768 ").size()) / 2;
    ask(fmt::format("upload {}", value.size()), patience_);
    for (std::size_t at = 0; at < value.size(); at += kPieceSize) {
        const Bytes piece = bytes_of(std::string_view(value).substr(at, kPieceSize));
        ask(fmt::format("piece {} {:02x}", at, fmt::join(piece, "")), patience_);
    }
    ask(fmt::format("{} {} {}", verb, name, crc32(value)), patience_);
}

results::Json Device::ask(const std::string& request, std::chrono::seconds patience) {
    if (is_lost_)
        throw RunAborted("the target has hung, and this line cannot reset it; reset it by hand");
    const std::string stopped = fmt::format(R"({{"error":"{}"}})", kStoppedByCtrlC);
    std::string text = stopped;
    // We sent no Ctrl-C, so noise on the line looked like one.
    for (int attempt = 0; attempt < 5 && text == stopped; ++attempt)
        text = exchange_.request(request, patience);
    return understand([&] {
        results::Json reply = results::parse_json(text);
        if (reply.contains("error")) throw RunAborted(reply.at("error").get<std::string>());
        return reply;
    });
}

}  // namespace espbench::link
