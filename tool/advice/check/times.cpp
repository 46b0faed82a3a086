#include "advice/check/times.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/key_units.hpp"
#include "model/range.hpp"
#include "results/cases.hpp"
#include "results/words.hpp"
#include "support/strings.hpp"

namespace espbench::advice {
namespace {

namespace cases = results::cases;
using enum Reason::Weight;
using Time = std::optional<Bounded>;

constexpr const char* kValidation = "server_certificate";

Time operator+(const Time& left, const Time& right) {
    return left && right ? Time(*left + *right) : std::nullopt;
}

class Board {
public:
    explicit Board(const results::ResultFile& file) : file_(file) {}

    // Of the first of these cases that the file has. `what` names them if it has none.
    Time time_of(const std::vector<results::Traits>& any, const std::string& what) {
        for (const results::Traits& traits : any) {
            for (const results::Row& row : file_.rows) {
                if (row.traits == traits && row.provider == "mbedtls" && row.variant.empty() &&
                    row.unit == Unit::ns && row.median)
                    return part_of(
                        row, results::find_named(row.counters, "computing").value_or(*row.median));
            }
        }
        if (std::ranges::count(lacking_, what) == 0) lacking_.push_back(what);
        return std::nullopt;
    }

    Time time_of(const KeyType& key, const std::string& action) {
        return time_of({cases::using_a_cold_key(key.name(), action)},
                       fmt::format("{}ing with a cold {} key", action, key.label));
    }

    [[nodiscard]] const std::vector<std::string>& lacking() const { return lacking_; }

private:
    const results::ResultFile& file_;
    std::vector<std::string> lacking_;
};

// A unit's key is neither parsed nor computed with.
model::Terms computing_in(std::span<const results::Work> all, const Scene& scene,
                          const model::Pricing& pricing) {
    const KeyPlace place = scene.connection().key_place;
    std::vector<results::Work> own;
    bool signs = false;
    for (const results::Work& work : all) {
        if (work.job.kind >= results::Kind::connect) continue;  // That counts as waiting.
        const bool uses_key = work.phase == kSigning || work.phase == trial::kParsingOwnKey;
        if (place == KeyPlace::software || !uses_key) own.push_back(work);
        signs |= work.phase == kSigning && scene.shown() != nullptr;
    }
    model::Terms terms = pricing.terms_of(own);
    if (!signs || place == KeyPlace::software) return terms;
    const KeyType key = key_type_of(scene.shown());
    if (place == KeyPlace::ds) model::add_ds_signature(key.rsa_bits, pricing, terms);
    if (place == KeyPlace::ecdsa) model::add_ecdsa_signature(key.curve->bits, pricing, terms);
    return terms;
}

std::string advise_on_step(const Times& times, const Scene& scene) {
    const sdk::Project& project = scene.project();
    const sdk::Setup setup = project.setup();
    const bool signs_with_rsa =
        times.longest_step_name == kSigning && key_type_of(scene.shown()).rsa_bits != 0;
    std::vector<std::string> ways;
    if (signs_with_rsa && setup.chip->has("mpi") && !setup.units.contains("mpi"))
        ways.push_back("set " + project.line_for("MBEDTLS_HARDWARE_MPI", "y"));
    if (signs_with_rsa) ways.emplace_back("give the device a P-256 key");
    const unsigned fastest = std::ranges::max(setup.chip->clocks_mhz);
    if (setup.cpu_mhz < fastest) ways.push_back(fmt::format("run at {} MHz", fastest));
    const double seconds = std::ceil(times.full.value_or(*times.longest_step).high / 1e9) + 1;
    if (seconds <= 60 && seconds > project.number("ESP_TASK_WDT_TIMEOUT_S")) {
        ways.push_back("set " +
                       project.line_for("ESP_TASK_WDT_TIMEOUT_S", fmt::format("{:.0f}", seconds)));
    }
    std::string advice = ways.empty() ? "make the changes below" : listed(ways, "or");
    advice[0] = static_cast<char>(std::toupper(advice[0]));
    return advice + ".";
}

}  // namespace

Times estimate_times(const runner::Trial& trial, const Scene& scene) {
    Times times;
    const sdk::Setup setup = scene.project().setup();
    if (setup.optimization == "-O0") {
        times.why_unknown = "the model has no prices for a build with -O0";
        return times;
    }
    const model::Pricing pricing(setup);
    const auto terms_of = [&](std::span<const results::Work> all) {
        return computing_in(all, scene, pricing);
    };
    const auto estimate = [&](std::span<const results::Work> work) -> Time {
        try {
            if (!work.empty()) return model::estimate_of(terms_of(work), pricing).time;
        } catch (const model::NoEstimate& refusal) {
            if (times.why_unknown.empty()) times.why_unknown = refusal.what();
        }
        return std::nullopt;
    };
    times.full = estimate(trial.full);
    times.resumed = estimate(trial.resumed);
    if (!times.full) return times;

    auto phases = results::by_phase(trial.full);
    const auto longest = std::ranges::max_element(
        phases, {}, [&](const auto& phase) { return pricing.time_of(terms_of(phase.second)); });
    times.longest_step = estimate(longest->second);
    times.longest_step_name = longest->first;
    times.validation =
        estimate(results::find_named(phases, kValidation).value_or(std::vector<results::Work>()));
    return times;
}

// The first hello takes two steps. A server that wants another group asks for a second.
double round_trips_of(const trial::Report& report, const Scene& scene) {
    const auto hellos = std::ranges::count_if(report.steps, [](const trial::Step& step) {
        return std::string_view(step.name.data()) == "client_hello";
    });
    return scene.is_tls13() ? static_cast<double>(hellos - 1) : 2;
}

Times add_up_times(const results::ResultFile& file, const Scene& scene) {
    const lab::Offer& agreed = scene.survey.agreed;
    Board board(file);
    Times times{.evidence = file.run.evidence, .validation = Bounded{}};
    for (const KeyType& key : scene.path.signing_keys())
        times.validation = times.validation + board.time_of(key, "verify");

    const Curve* group = agreed.groups.empty() ? nullptr : find_curve(agreed.groups.front());
    if (group == nullptr) {
        times.why_unknown = "a board's times are added up only for a handshake with ECDHE";
        return times;
    }
    const auto exchanging = [&](const char* action) {
        return board.time_of({cases::exchanging_keys(std::string(group->name), action)},
                             fmt::format("exchanging keys with {}", group->label));
    };
    results::Named<Time> steps{
        {kValidation, times.validation},
        {"server_signature", board.time_of(key_type_of(scene.path.leaf()), "verify")},
        {"key_exchange", exchanging("keygen") + exchanging("agree")}};
    if (scene.shown() != nullptr && scene.connection().key_place != KeyPlace::software) {
        times.why_unknown = "a board's run does not time the unit that holds the key";
        return times;
    }
    if (scene.shown() != nullptr)
        steps.emplace_back(kSigning, board.time_of(key_type_of(scene.shown()), "sign"));
    times.full = Bounded{};
    for (const auto& [name, time] : steps) times.full = times.full + time;
    if (times.full) {
        const auto longest = std::ranges::max_element(
            steps, {}, [](const auto& step) { return step.second.value_or(Bounded{}).value; });
        std::tie(times.longest_step_name, times.longest_step) = *longest;
    }

    // No certificate is used, so any server's row serves, if its group is the same.
    std::vector<results::Traits> resumed;
    for (const char* key : {"rsa2048", "p256", "any"})
        resumed.push_back(cases::handshake(scene.is_tls13() ? "tls13" : "tls12", key, "resumed"));
    times.resumed = scene.is_tls13() && group != kCurves.data()
                        ? steps[2].second
                        : board.time_of(resumed, "a resumed handshake");
    if (!board.lacking().empty())
        times.why_unknown = "the results have no row for " + listed(board.lacking(), "or");
    return times;
}

// Without ESP_TASK_WDT_PANIC the watchdog prints a backtrace, and the handshake goes on.
Reason judge_watchdog(const Times& times, const Scene& scene) {
    const sdk::Project& project = scene.project();
    if (!project.is_on("ESP_TASK_WDT_INIT")) return {fine, "watchdog", "The task watchdog is off."};
    const bool restarts = project.is_on("ESP_TASK_WDT_PANIC");
    if (!times.longest_step || !times.full) {
        return {restarts ? unknown : warning, "watchdog",
                "The watchdog is not checked, since the time is unknown."};
    }
    const unsigned timeout_s = project.number("ESP_TASK_WDT_TIMEOUT_S");
    const double timeout = timeout_s * 1e9;
    const std::string step =
        fmt::format("The longest step, {}, takes {}, and the task watchdog allows {} s.",
                    times.longest_step_name,
                    results::cost_in_words(times.longest_step->value, Unit::ns), timeout_s);
    const std::string advice = advise_on_step(times, scene);
    switch (watchdog_risk(*times.longest_step, *times.full, timeout)) {
        case WatchdogRisk::outlasts:
            if (!restarts)
                return {warning, "watchdog", step + " It only prints, and the device connects.",
                        advice};
            return {times.longest_step->low > timeout ? no : unknown, "watchdog",
                    step + " It restarts the chip.", advice};
        case WatchdogRisk::steps_add_up:
            return {restarts ? unknown : warning, "watchdog",
                    fmt::format("{} Steps with no wait between them add up, to {} at worst.", step,
                                results::cost_in_words(times.full->high, Unit::ns)),
                    advice};
        case WatchdogRisk::long_step:
            return {warning, "watchdog", step + " That leaves little for other tasks.", advice};
        default:
            return {
                fine, "watchdog",
                fmt::format("The whole handshake is within the task watchdog's {} s.", timeout_s)};
    }
}

}  // namespace espbench::advice
