#include "model/counts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/work.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"

namespace espbench::embedded {
extern const std::string_view kCountFiles;
}

namespace espbench::model {
std::vector<std::string> build_options(std::string_view optimization, bool has_fixed_point_tables) {
    std::vector<std::string> lines;
    if (optimization == "-Os") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_SIZE=y");
    if (optimization == "-O2") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_PERF=y");
    if (has_fixed_point_tables) lines.emplace_back("CONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM=y");
    return lines;
}

bool is_modelled(const results::Traits& traits) {
    return traits.is_primitive() || traits.protocol == "snmp" ||
           (traits.role == Role::handshake && traits.protocol.empty());
}

std::string_view why_not_counted(const results::Traits& traits) {
    if (traits.role == Role::key_search)
        return "the search for primes is luck, which no count predicts";
    if (traits.fits({.role = Role::random, .algorithm = "platform"}))
        return "the model has no figure for a chip's source of randomness";
    if (traits.fits({Role::request, "snmp"}))
        return "its time is the network's, which the model does not have";
    if (!traits.fits({.role = Role::handshake, .algorithm = "dhe2048"})) return "";
    return traits.action == "accept"
               ? "not every PC offers it, so it has no count: see crypto.dh"
               : "not every PC can serve it, so it has no count: see crypto.dh";
}

results::Row as_count(const results::Row& measured) {
    results::Row count = row_for(measured, measured.status, measured.reason);
    if (measured.status != Outcome::ok) return count;
    const std::vector<Work> work = work_of(measured);
    count.unit = measured.unit;
    count.bytes = measured.bytes;
    count.median = instructions_in(work);
    if (const auto trips = results::find_named(measured.counters, "round_trips"))
        count.counters = {{"round_trips", *trips}};
    set_work(count, work);
    return count;
}

bool can_use_fixed_point_tables(const results::Row& count) {
    return std::ranges::any_of(work_of(count), [](const Work& work) {
        return !work.curve.empty() && work.curve != "x25519";
    });
}

bool has_fixed_point_tables(const results::Run& run) {
    return results::find_named(run.options, "ECP_FIXED_POINT_OPTIM") == "true";
}

results::ResultFile shipped_counts(std::string_view optimization, bool with_tables) {
    results::ResultFile plain;
    results::ResultFile tabled;
    for (std::string_view rest = embedded::kCountFiles; !trim(rest).empty();) {
        // Searched for, since parsing the other levels' files would take most of an estimate's
        // time.
        const std::string_view text = take_until(rest, '\f');
        if (text.find(fmt::format(R"("optimization":"{}")", optimization)) == text.npos) continue;
        results::ResultFile file = results::from_json_text(text);
        (has_fixed_point_tables(file.run) ? tabled : plain) = std::move(file);
    }
    if (plain.rows.empty()) {
        throw BadInput(fmt::format("there are no counts for a build with {}. Try one of: {}.",
                                   optimization, fmt::join(kCountedLevels, ", ")));
    }
    if (!with_tables) return plain;
    plain.run = tabled.run;
    for (results::Row& row : plain.rows) {
        const auto changed = std::ranges::find(tabled.rows, row.id, &results::Row::id);
        if (changed != tabled.rows.end()) row = *changed;
    }
    return plain;
}

}  // namespace espbench::model
