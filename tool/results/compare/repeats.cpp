#include "results/compare/repeats.hpp"

#include <tuple>
#include <vector>

#include <fmt/core.h>

#include "results/compare/pairing.hpp"
#include "results/compare/ratio.hpp"
#include "support/errors.hpp"

namespace espbench::results {
namespace {

auto identity_of(const Run& run) {
    return std::tie(run.target, run.evidence, run.build, run.sdk, run.optimization, run.libraries,
                    run.accelerators, run.options);
}

const Row& to_keep(const Row* kept, const Row* other) {
    if (kept == nullptr || other == nullptr) return kept != nullptr ? *kept : *other;
    if (kept->status != Outcome::ok) return *kept;
    return other->status != Outcome::ok || fastest_of(*other) < fastest_of(*kept) ? *other : *kept;
}

}  // namespace

ResultFile fastest_rows_of(std::span<const ResultFile> repeats) {
    ResultFile merged = repeats.front();
    for (const ResultFile& repeat : repeats.subspan(1)) {
        if (identity_of(repeat.run) != identity_of(merged.run))
            throw BadInput("the runs in a folder must be repeats of one build, and these are not.");
        std::vector<Row> rows;
        for (const auto& [kept, other] : pair_rows(merged, repeat))
            rows.push_back(to_keep(kept, other));
        merged.rows = std::move(rows);
        merged.run.complete &= repeat.run.complete;
    }
    if (repeats.size() > 1)
        merged.run.notes.push_back(
            fmt::format("Each row is the fastest of {} runs.", repeats.size()));
    return merged;
}

}  // namespace espbench::results
