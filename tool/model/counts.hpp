// The work that ships with the tool, in data/model/counts. Each build has a result file of its
// rows, and a file of their work.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "results/work.hpp"

namespace espbench::model {

inline constexpr std::array<std::string_view, 3> kCountedLevels{"-Og", "-Os", "-O2"};

struct Counted {
    results::Run run;
    std::vector<results::RecordedRow> rows{};

    // Null unless it has such a row that is ok. With no provider, any will do.
    [[nodiscard]] const results::RecordedRow* find(std::string_view id,
                                                   std::string_view provider = {}) const;
};

// Every case that needs no radio. Throws BadInput for a level that is not counted.
Counted shipped_counts(std::string_view optimization, bool with_tables);
bool has_fixed_point_tables(const results::Run& run);

// "Os-fixed-point". Such a build's files hold only the rows that the tables can change.
std::string build_name(std::string_view optimization, bool with_tables);
void save_counts(const Counted& counted, const std::filesystem::path& folder);
// Renews the files of every build (counting.cpp).
void count_work(const std::filesystem::path& folder);

}  // namespace espbench::model
