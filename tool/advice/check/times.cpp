#include "advice/check/times.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "report/wording.hpp"
#include "results/lookup.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;
using Time = std::optional<Estimate>;

constexpr const char* kValidation = "server_certificate";

Time operator+(const Time& left, const Time& right) {
    if (!left || !right) return std::nullopt;
    return Estimate{left->time + right->time, left->low + right->low, left->high + right->high};
}

class Board {
public:
    explicit Board(const results::ResultFile& file) : file_(file) {}

    // Of the first of these cases that the file has.
    Time time_of(const std::vector<std::string>& ids) {
        for (const std::string& id : ids) {
            for (const results::Row& row : file_.rows) {
                if (row.id != id || row.provider != "mbedtls" || !row.variant.empty() ||
                    row.unit != "ns" || !row.median)
                    continue;
                const double time =
                    results::find_named(row.counters, "computing").value_or(*row.median);
                const auto [low, high] = row.range.value_or(std::array{*row.median, *row.median});
                return Estimate{time, time * low / *row.median, time * high / *row.median};
            }
        }
        if (std::ranges::count(lacking_, ids.front()) == 0) lacking_.push_back(ids.front());
        return std::nullopt;
    }

    // A key that has just been parsed is cold.
    Time time_of(const KeyType& key, std::string_view operation) {
        return time_of({key.curve != nullptr
                            ? fmt::format("crypto.ecdsa.{}.{}", key.curve->name, operation)
                            : fmt::format("crypto.rsa.{}.{}-cold", key.rsa_bits, operation)});
    }

    [[nodiscard]] const std::vector<std::string>& lacking() const { return lacking_; }

private:
    const results::ResultFile& file_;
    std::vector<std::string> lacking_;
};

std::string advise_on_step(const Times& times, const sdk::Setup& setup) {
    std::vector<std::string> ways;
    if (setup.chip->has("mpi") && !setup.units.contains("mpi") &&
        times.longest_step_name == "client_certificate_verify")
        ways.emplace_back("set CONFIG_MBEDTLS_HARDWARE_MPI=y");
    if (times.longest_step_name == "client_certificate_verify")
        ways.emplace_back("give the device a P-256 key");
    const unsigned fastest = std::ranges::max(setup.chip->clocks_mhz);
    if (setup.cpu_mhz < fastest) ways.push_back(fmt::format("run at {} MHz", fastest));
    const double seconds = std::ceil(times.full.value_or(*times.longest_step).high / 1e9) + 1;
    if (seconds <= 60)
        ways.push_back(fmt::format("set CONFIG_ESP_TASK_WDT_TIMEOUT_S={:.0f}", seconds));
    std::string advice = ways.empty() ? "use shorter keys" : report::listed(ways, "or");
    advice[0] = static_cast<char>(std::toupper(advice[0]));
    return advice + ".";
}

}  // namespace

Times estimate_times(const Rehearsal& rehearsal, const sdk::Setup& setup) {
    Times times{.evidence = "estimated", .why_unknown = rehearsal.why_not};
    if (setup.optimization == "-O0") {
        times.why_unknown = "the model has no counts for a build with -O0";
        return times;
    }
    const auto estimate = [&](std::span<const Work> work) -> Time {
        try {
            if (!work.empty()) return Model::shipped().estimate(work, 0, setup);
        } catch (const NoEstimate& refusal) {
            if (times.why_unknown.empty()) times.why_unknown = refusal.what();
        }
        return std::nullopt;
    };
    if (rehearsal.full) times.full = estimate(work_of(*rehearsal.full));
    if (rehearsal.resumed) times.resumed = estimate(work_of(*rehearsal.resumed));
    if (!times.full || !rehearsal.full) return times;

    const auto time_of = [&](const auto& phase) {
        return Model::shipped().time_of(terms_of(phase.second, 0, setup));
    };
    const auto phases = by_phase(work_of(*rehearsal.full));
    const auto longest = std::ranges::max_element(phases, {}, time_of);
    times.longest_step = estimate(longest->second);
    times.longest_step_name = longest->first;
    times.validation =
        estimate(results::find_named(phases, kValidation).value_or(std::vector<Work>()));
    return times;
}

Times add_up_times(const results::ResultFile& file, const Certificates& certificates,
                   const lab::Offer& agreed) {
    Board board(file);
    Times times{.evidence = file.run.evidence, .validation = Estimate{}};
    for (const KeyType& key : certificates.server.signing_keys())
        times.validation = times.validation + board.time_of(key, "verify");

    const Curve* group = agreed.groups.empty() ? nullptr : find_curve(agreed.groups.front());
    if (group == nullptr) {
        times.why_unknown = "a board's times are added up only for a handshake with ECDHE";
        return times;
    }
    const std::string exchange = fmt::format("crypto.ecdh.{}.", group->name);
    results::Named<Time> steps{
        {kValidation, times.validation},
        {"server_signature", board.time_of(key_type_of(certificates.server.leaf()), "verify")},
        {"key_exchange",
         board.time_of({exchange + "keygen"}) + board.time_of({exchange + "agree"})}};
    if (certificates.client != nullptr) {
        steps.emplace_back("client_certificate_verify",
                           board.time_of(key_type_of(certificates.client->leaf()), "sign"));
    }
    times.full = Estimate{};
    for (const auto& [name, time] : steps) times.full = times.full + time;
    if (times.full) {
        const auto longest = std::ranges::max_element(
            steps, {}, [](const auto& step) { return step.second.value_or(Estimate{}).time; });
        std::tie(times.longest_step_name, times.longest_step) = *longest;
    }

    // No certificate is used, so any server's row serves, if its group is the same.
    const std::string handshake =
        certificates.is_tls13 ? "tls.handshake.tls13." : "tls.handshake.tls12.";
    times.resumed = certificates.is_tls13 && group != kCurves.data()
                        ? steps[2].second
                        : board.time_of({handshake + "rsa2048.resumed", handshake + "p256.resumed",
                                         handshake + "any.resumed"});
    if (!board.lacking().empty())
        times.why_unknown = "the results have no " + report::listed(board.lacking(), "or");
    return times;
}

Reason judge_watchdog(const Times& times, const sdk::Project& project) {
    if (!project.is_on("ESP_TASK_WDT_INIT")) return {fine, "watchdog", "The task watchdog is off."};
    if (!times.longest_step || !times.full) {
        return {warning, "watchdog", "The watchdog is not checked, since the time is unknown."};
    }
    const unsigned timeout_s = project.number("ESP_TASK_WDT_TIMEOUT_S");
    const double timeout = timeout_s * 1e9;
    const std::string step = fmt::format(
        "The longest step, {}, takes {}, and the task watchdog allows {} s.",
        times.longest_step_name, report::cost_in_words(times.longest_step->time, "ns"), timeout_s);
    const std::string advice = advise_on_step(times, project.setup());
    if (times.longest_step->time > timeout) return {no, "watchdog", step, advice};
    // Steps whose data has already come run with no pause, in which the idle task could feed it.
    if (times.full->high > timeout) {
        return {warning, "watchdog",
                fmt::format("{} Steps with no wait between them add up, to {} at worst.", step,
                            report::cost_in_words(times.full->high, "ns")),
                advice};
    }
    return {fine, "watchdog",
            fmt::format("The whole handshake is within the task watchdog's {} s.", timeout_s)};
}

}  // namespace espbench::advice
