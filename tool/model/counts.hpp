// The counts that ship with the tool, in data/model/counts: a result file for each build.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "results/model.hpp"
#include "sdk/project.hpp"

namespace espbench::model {

inline constexpr std::array<std::string_view, 3> kCountedLevels{"-Og", "-Os", "-O2"};

// The lines of an sdkconfig that turn the stock profile into that build.
std::vector<std::string> build_options(std::string_view optimization, bool has_fixed_point_tables);

// Whether the model has a row for the case.
bool is_modelled(const results::Traits& traits);
// Why that row can have no figure. Empty if it can.
std::string_view why_not_counted(const results::Traits& traits);

// What a run of a profiling image keeps in a file of counts. A file for a build with fixed-point
// tables holds only the rows that they can change.
results::Row as_count(const results::Row& measured);
bool can_use_fixed_point_tables(const results::Row& count);

// Renews the files in `folder` of these builds, such as "Os-fixed-point", or of all (counting.cpp).
void count_work(const std::filesystem::path& folder, const std::vector<std::string>& builds);

// Every modelled case. Throws BadInput for a level that is not counted.
results::ResultFile shipped_counts(std::string_view optimization, bool with_tables);
bool has_fixed_point_tables(const results::Run& run);

}  // namespace espbench::model
