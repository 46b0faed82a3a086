// Where an operation's time goes: by cause, and by function.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "model/rows.hpp"
#include "support/figures.hpp"

namespace espbench::model {
namespace {

using results::FunctionCost;

// By the start of a price's name. The first that fits counts.
constexpr auto kCauses = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"core.multiply", "multiplying"},
    {"core.high_multiply", "multiplying"},
    {"flash.", "cache_misses"},
    {"heap.", "heap"},
    {"nor.", "flash"},
    {"net.", "network"},
    {"lan.", "waiting"},
    {"core.", "other"},
    {"mbedtls4.", "other"},
    {"gcm.hash_block", "other"},
    {"", "accelerators"},
});

constexpr std::size_t kCostliest = 8;
constexpr std::size_t kFurtherForIram = 4;
constexpr double kLeastShare = 0.005;

results::Named<double> costs_by_cause(const Terms& terms, const Pricing& pricing) {
    results::Named<double> costs;
    for (const std::string_view cause : {"multiplying", "cache_misses", "accelerators", "heap",
                                         "network", "flash", "other", "waiting"}) {
        Terms own = terms;
        std::erase_if(own, [&](const auto& term) {
            return std::ranges::find_if(kCauses, [&](const auto& entry) {
                       return term.first.starts_with(entry.first);
                   })->second != cause;
        });
        if (const double time = pricing.time_of(own); time > 0)
            costs.emplace_back(cause, to_significant_digits(time, 3));
    }
    return costs;
}

double take_out(Terms& terms, std::string_view name, const Pricing& pricing) {
    const auto term = terms.extract(name);
    return term ? term.mapped() * pricing.price(name).value : 0;
}

std::vector<FunctionCost> costs_by_function(std::span<const results::Work> all,
                                            const Pricing& pricing) {
    std::map<std::string, Terms> drivers;
    std::map<std::pair<std::string, std::uint32_t>, FunctionCost> software;
    results::Counts allocator;
    for (const results::Work& work : all) {
        if (const std::string_view unit = pricing.unit_for(work); !unit.empty()) {
            pricing.add(work, drivers[fmt::format("[{} unit]", unit)]);
            continue;
        }
        allocator[results::Event::heap_calls] += work.counts[results::Event::heap_calls];
        const auto time_of = [&](const results::Counts& counts) {
            Terms terms;
            pricing.add_software(work.job.kind, counts, terms);
            return pricing.time_of(terms);
        };
        for (const auto& [name, bytes, counts, code_misses] : work.functions) {
            FunctionCost& sum = software[{name, bytes}];
            sum = {name, sum.time + time_of(counts), sum.iram_saves + time_of(code_misses), bytes};
        }
    }
    if (software.empty()) return {};
    pricing.add_software({}, allocator, drivers["[malloc and free]"]);

    std::vector<FunctionCost> functions;
    for (auto& [name, terms] : drivers) {
        functions.push_back({"[ESP-IDF's GHASH]", take_out(terms, "gcm.hash_block", pricing)});
        functions.push_back({name, pricing.time_of(terms)});
    }
    for (const auto& [function, cost] : software) functions.push_back(cost);
    return functions;
}

}  // namespace

void explain_time(std::span<const results::Work> all, const Terms& terms, const Pricing& pricing,
                  results::Row& row) {
    row.costs = costs_by_cause(terms, pricing);
    std::vector<FunctionCost> rest = costs_by_function(all, pricing);
    const double least = kLeastShare * pricing.time_of(terms);
    for (const auto& [figure, count] : {std::pair{&FunctionCost::time, kCostliest},
                                        {&FunctionCost::iram_saves, kFurtherForIram}}) {
        std::ranges::sort(rest, {}, figure);
        for (std::size_t i = 0; i < count && !rest.empty() && rest.back().*figure > least; ++i) {
            FunctionCost& kept = row.functions.emplace_back(std::move(rest.back()));
            kept.time = to_significant_digits(kept.time, 3);
            kept.iram_saves = to_significant_digits(kept.iram_saves, 3);
            rest.pop_back();
        }
    }
    std::ranges::sort(row.functions, std::greater(), &FunctionCost::time);
}

}  // namespace espbench::model
