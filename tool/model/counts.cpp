#include "model/counts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/filter.hpp"
#include "model/work.hpp"
#include "results/json.hpp"
#include "results/lookup.hpp"
#include "support/errors.hpp"

namespace espbench::embedded {
extern const std::string_view kCountFiles;
}

namespace espbench::advice {
namespace {

constexpr auto kModelled =
    std::to_array<std::string_view>({"crypto", "snmp", "tls.handshake", "tls.group",
                                     "tls.client-cert", "tls.server", "dtls.handshake"});

struct Exception {
    std::string_view filter;
    std::string_view reason;
};

constexpr auto kNotCounted = std::to_array<Exception>({
    {"crypto.keygen", "the search for primes is luck, which no count predicts"},
    {"crypto.rng.platform", "the model has no figure for a chip's source of randomness"},
    {"snmp.udp", "its time is the network's, which the model does not have"},
    {"tls.server.group.tls12.dhe2048", "not every PC offers it, so it has no count: see crypto.dh"},
    {"tls.group.tls12.dhe2048", "not every PC can serve it, so it has no count: see crypto.dh"},
});

}  // namespace

std::vector<std::string> build_options(std::string_view optimization, bool has_fixed_point_tables) {
    std::vector<std::string> lines;
    if (optimization == "-Os") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_SIZE=y");
    if (optimization == "-O2") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_PERF=y");
    if (has_fixed_point_tables) lines.emplace_back("CONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM=y");
    return lines;
}

bool is_modelled(std::string_view id) {
    return std::ranges::any_of(kModelled, [&](auto filter) { return matches(filter, id); });
}

std::string_view why_not_counted(std::string_view id) {
    const auto* found = std::ranges::find_if(
        kNotCounted, [&](const Exception& entry) { return matches(entry.filter, id); });
    return found == kNotCounted.end() ? "" : found->reason;
}

results::Row as_count(const results::Row& measured) {
    results::Row count;
    count.id = measured.id;
    count.provider = measured.provider;
    count.status = measured.status;
    count.reason = measured.reason;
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
        results::ResultFile file = results::from_json_text(take_until(rest, '\f'));
        if (file.run.optimization != optimization) continue;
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

}  // namespace espbench::advice
