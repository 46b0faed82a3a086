// Result files with made-up figures, for what weighs one run against another.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/statistics.hpp"
#include "results/model.hpp"

namespace espbench::test {

inline results::Row row_with(const std::string& id, std::vector<double> samples,
                             Unit unit = Unit::ns) {
    results::Row row;
    row.id = id;
    row.traits = results::traits_from_id(id);
    row.provider = "mbedtls";
    row.unit = unit;
    row.n = samples.size();
    row.samples = samples;
    std::ranges::sort(samples);
    row.min = samples.front();
    row.median = median(samples);
    row.max = samples.back();
    return row;
}

inline results::ResultFile run_with(Evidence evidence, std::vector<results::Row> rows) {
    results::ResultFile file;
    file.run.target = "made-up";
    file.run.evidence = evidence;
    file.run.libraries = {{"mbedtls", "3.6.6"}};
    file.rows = std::move(rows);
    return file;
}

// As if the operation had become `factor` times as slow.
inline void slow_down(results::Row& row, double factor) {
    for (double& sample : row.samples) sample *= factor;
    for (auto* figure : {&row.first, &row.min, &row.median, &row.mean, &row.p95, &row.max}) {
        if (*figure) **figure *= factor;
    }
    if (row.ci95) row.ci95 = {{(*row.ci95)[0] * factor, (*row.ci95)[1] * factor}};
}

}  // namespace espbench::test
