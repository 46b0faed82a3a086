// Whether curves are faster on the RSA unit, as the provider modmult has them, or in software.
#include <algorithm>

#include <fmt/format.h>

#include "advice/findings/rules.hpp"
#include "results/modmult.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings {
namespace {

using results::Row;

constexpr const char* kNotForProduction = "modmult is for measuring, and not for production.";

struct CurveOperation {
    std::string curve;
    std::string action;
    Traits traits;
};

std::vector<CurveOperation> curve_operations() {
    const auto with_ed25519 = [](const char* action) {
        return Traits{
            .role = Role::public_key, .algorithm = "eddsa", .key = "ed25519", .action = action};
    };
    return {
        {"X25519", "agree", cases::exchanging_keys("x25519", "agree")},
        {"X25519", "keygen", cases::exchanging_keys("x25519", "keygen")},
        {"Ed25519", "sign", with_ed25519("sign")},
        {"Ed25519", "verify", with_ed25519("verify")},
        {"P-256", "agree", cases::exchanging_keys("p256", "agree")},
        {"P-256", "keygen", cases::exchanging_keys("p256", "keygen")},
        {"P-256", "sign", cases::using_a_cold_key("p256", "sign")},
        {"P-256", "verify", cases::using_a_cold_key("p256", "verify")},
    };
}

// One operation's rows. Any may be null.
struct Race {
    CurveOperation operation;
    const Row* on_unit = nullptr;
    const Row* in_software = nullptr;  // The fastest.
    const Row* on_ecc_unit = nullptr;
};

// mbedtls_tuning verifies in software, unless the chip has an ECDSA unit, which drives the ECC
// unit.
bool mbedtls_uses_ecc_unit(const CurveOperation& operation, const results::Run& run) {
    const auto uses = [&](const char* unit) {
        return results::find_named(run.accelerators, unit) == true;
    };
    if (operation.curve != "P-256") return false;
    if (operation.action != "verify") return uses("ecc");
    return uses("ecdsa") ||
           (uses("ecc") && results::find_named(run.options, "TUNING_P256_VERIFY") != "true");
}

// The libraries that had a row in software are added to `rivals`.
Race race_in(const results::ResultFile& file, const CurveOperation& operation,
             std::vector<std::string>& rivals) {
    Race race{operation};
    for (const Row& row : file.rows) {
        if (row.traits != operation.traits || row.status != Outcome::ok || row.unit != Unit::ns ||
            !row.variant.empty() || !(row.median > 0.0) ||
            results::modmult::is_stand_in(row, file.run))
            continue;
        if (row.provider == results::modmult::kProvider) {
            race.on_unit = &row;
        } else if (row.provider == "mbedtls" && mbedtls_uses_ecc_unit(operation, file.run)) {
            race.on_ecc_unit = &row;
        } else {
            if (std::ranges::count(rivals, row.provider) == 0) rivals.push_back(row.provider);
            if (race.in_software == nullptr || row.median < race.in_software->median)
                race.in_software = &row;
        }
    }
    return race;
}

// The unit's time and the core's rest on different prices, so their errors do not cancel.
bool is_clearly_faster(const Row* one, const Row* other, const results::Run& run) {
    return one != nullptr && other != nullptr &&
           is_clearly_less(rivalling_cost(*one, run, Rivals::other_chips),
                           rivalling_cost(*other, run, Rivals::other_chips));
}

Ground ground_of_race(const Race& race, const Figures& figures) {
    Ground ground{race.operation.curve + ' ' + race.operation.action};
    const auto add = [&](const Row* row, const char* where) {
        if (row == nullptr) return;
        ground.bars.push_back(figures.rough_bar(fmt::format("{} {}", row->provider, where),
                                                bounded_cost(*row, figures.run())));
    };
    add(race.on_unit, "on the RSA unit");
    add(race.in_software, "in software");
    add(race.on_ecc_unit, "on the ECC unit");
    std::ranges::sort(ground.bars, {}, &Bar::value);
    if (ground.bars.size() > 1) {
        ground.ratio = ground.bars[1].value / ground.bars[0].value;
        ground.ratio_at = 1;
    }
    ground.rows = {race.on_unit->id};
    return ground;
}

// "X25519 and P-256 sign": a curve's name alone stands for all its operations.
std::string names_of_races(const std::vector<Race>& races, const auto& is_wanted) {
    std::vector<std::string> names;
    const std::vector<CurveOperation> all = curve_operations();
    for (const std::string curve : {"X25519", "Ed25519", "P-256"}) {
        std::vector<std::string> actions;
        for (const Race& race : races) {
            if (race.operation.curve == curve && is_wanted(race))
                actions.push_back(race.operation.action);
        }
        if (std::ssize(actions) == std::ranges::count(all, curve, &CurveOperation::curve)) {
            names.push_back(curve);
        } else if (!actions.empty()) {
            names.push_back(fmt::format("{} {}", curve, fmt::join(actions, "/")));
        }
    }
    return names.empty() ? "" : listed(names, "and");
}

std::string outcome_of(const std::vector<Race>& races, const results::Run& run) {
    std::string text;
    const auto say = [&](const char* sentence, const auto& is_wanted) {
        const std::string names = names_of_races(races, is_wanted);
        if (!names.empty()) text += fmt::format(fmt::runtime(sentence), names);
    };
    const auto unit_wins = [&](const Race& race) {
        return is_clearly_faster(race.on_unit, race.in_software, run);
    };
    const auto software_wins = [&](const Race& race) {
        return is_clearly_faster(race.in_software, race.on_unit, run);
    };
    say("The RSA unit wins at {}. ", unit_wins);
    say("Software wins at {}. ", software_wins);
    say("Too close to call at {}. ", [&](const Race& race) {
        return race.in_software != nullptr && !unit_wins(race) && !software_wins(race);
    });
    say("No software ran {}. ", [](const Race& race) { return race.in_software == nullptr; });
    say("The ECC unit beats the RSA unit at {}. ",
        [&](const Race& race) { return is_clearly_faster(race.on_ecc_unit, race.on_unit, run); });
    return text;
}

}  // namespace

std::optional<Finding> unit_or_software(const Figures& figures) {
    const results::ResultFile& file = figures.file();
    if (!figures.has_times() ||
        std::ranges::count(file.rows, results::modmult::kProvider, &Row::provider) == 0)
        return {};
    if (const auto& present = file.run.accelerators_present;
        present && std::ranges::count(*present, "mpi") == 0)
        return Finding{phrase("This chip has no RSA unit.")};

    std::vector<Race> races;
    std::vector<std::string> rivals;
    for (const CurveOperation& operation : curve_operations()) {
        if (const Race race = race_in(file, operation, rivals); race.on_unit != nullptr)
            races.push_back(race);
    }
    if (races.empty()) return {};
    // A win over a slow build of one library is no win over software.
    const std::string proviso =
        rivals.empty()
            ? kNotForProduction
            : fmt::format("Software is {}{}, at {}. {}", rivals.size() > 1 ? "the best of " : "",
                          listed(rivals, "and"), file.run.optimization, kNotForProduction);
    Finding finding{phrase(outcome_of(races, file.run), proviso)};
    finding.proviso = proviso;
    for (const Race& race : races) finding.grounds.push_back(ground_of_race(race, figures));
    finding.caveat = "Another library, profile or clock can reverse this.";
    finding.compares_libraries = true;
    return finding;
}

}  // namespace espbench::advice::findings
