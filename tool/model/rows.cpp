#include "model/rows.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "results/json.hpp"
#include "results/modmult.hpp"
#include "support/figures.hpp"

namespace espbench::model {
namespace {

using results::RecordedRow;
using results::Row;
using results::Work;

constexpr std::string_view kWaiting = "waiting";

double rounded(double value) {
    return to_significant_digits(value, 3);
}

void set_counter(Row& row, const std::string& name, double value) {
    std::erase_if(row.counters, [&](const auto& counter) { return counter.first == name; });
    row.counters.emplace_back(name, value);
}

// As on a board, the phase "waiting" has the time in the sockets too.
void add_phases(const RecordedRow& recorded, const Pricing& pricing, double time, double waiting,
                Row& row) {
    double longest = 0;
    for (const auto& [phase, part] : by_phase(recorded.work)) {
        const double taken = pricing.time_of(pricing.terms_of(part));
        if (phase == kWaiting) waiting += taken;
        if (phase == kWaiting || phase.empty()) continue;
        row.phases.emplace_back(phase, rounded(taken));
        longest = std::max(longest, taken);
    }
    if (waiting > 0) row.phases.emplace_back(kWaiting, rounded(waiting));
    if (!row.phases.empty()) set_counter(row, "computing", rounded(time - waiting));
    if (longest > 0) set_counter(row, "longest_step", rounded(longest));
}

double time_in_newlib(std::span<const Work> all, const Pricing& pricing) {
    Terms terms;
    for (const Work& work : all) {
        if (is_newlibs(work, pricing.setup())) pricing.add(work, terms);
    }
    return pricing.time_of(terms);
}

Row priced_row(const RecordedRow& recorded, const Pricing& pricing, std::vector<Doubt> doubts) {
    Terms terms = pricing.terms_of(recorded.work);
    const double in_code = pricing.time_of(terms);
    add_flash_traffic(recorded.row, pricing, terms);
    const double working = pricing.time_of(terms);
    add_waiting(recorded, pricing, terms);
    if (const double part = time_in_newlib(recorded.work, pricing); part > 0) {
        doubts.push_back({"newlib's conversions",
                          part / pricing.time_of(terms) * pricing.price("model.newlib").spread});
    }
    if (const double waiting = 1 - working / pricing.time_of(terms);
        waiting > 0 && !pricing.setup().chip->has_wifi)
        doubts.push_back({"the network", waiting * pricing.price("model.other_network").spread});
    const auto [time, unmeasured] = estimate_of(terms, pricing, doubts);

    const Row& count = recorded.row;
    Row row = row_for(count, Outcome::ok);
    row.bytes = count.bytes;
    row.median = rounded(time.value);
    row.range = {rounded(time.low), rounded(time.high)};
    if (!recorded.first.empty())
        row.first =
            rounded(time.value - in_code + pricing.time_of(pricing.terms_of(recorded.first)));
    row.counters = count.counters;
    row.conditions = count.conditions;
    // These are of the PC's lab and the count, and not of the chip.
    std::erase_if(row.counters, [](const auto& counter) { return counter.first == "lab_us"; });
    std::erase_if(row.conditions, [](const auto& condition) { return condition.first == "exact"; });
    if (row.provider == results::modmult::kProvider)
        std::erase_if(row.conditions, [](const auto& each) { return each.first == "differs"; });
    if (!unmeasured.empty()) {
        row.conditions.emplace_back(
            "unmeasured", results::Json(fmt::format("{}", fmt::join(unmeasured, ", "))).dump());
    }
    add_phases(recorded, pricing, time.value, time.value - working, row);
    explain_time(recorded.work, terms, pricing, row);
    row.heap_kept = count.heap_kept;
    estimate_memory(recorded.work, pricing, row);
    add_packet_buffers(recorded.work, pricing.setup(), row);
    return row;
}

}  // namespace

Row estimate_row(const RecordedRow& recorded, const Pricing& pricing,
                 const std::vector<Doubt>& doubts) {
    const Row& count = recorded.row;
    if (count.status != Outcome::ok) return row_for(count, count.status, count.reason);
    try {
        return priced_row(recorded, pricing, doubts);
    } catch (const NoEstimate& refusal) {
        return row_for(count, Outcome::skipped, refusal.what());
    }
}

}  // namespace espbench::model
