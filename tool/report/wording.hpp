// The words that every view shares. They hold a file's text as it is: the view escapes it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace espbench::report {

// "1.23 ms", "9.78 M instructions".
std::string cost_in_words(double cost, std::string_view unit);
// "1.23 ms to 2.50 ms".
std::string range_in_words(const std::array<double, 2>& range, std::string_view unit);
// "39.5 kB".
std::string bytes_in_words(double bytes);
inline std::string bytes_in_words(std::uint64_t bytes) {
    return bytes_in_words(static_cast<double>(bytes));
}
// A payload's size: "64 B", "16 KiB".
std::string size_in_words(std::uint64_t bytes);
// "A", "A or B", "A, B or C".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);

// The id, and the variant if it has one.
std::string case_name(const results::Row& row);
// Ids as a shell abbreviates them: "crypto.hash.{md5,sha1}/64".
std::string abbreviated(const std::vector<std::string>& ids);

// What a row's `median` is called: a model takes no samples, so its figure is an "estimate".
const char* figure_name(const results::Run& run);
// "12 ok, 1 skipped, 0 failed".
std::string tally(const results::ResultFile& file);
// The lines with which a run's report opens, by their titles.
results::Named<std::string> facts(const results::ResultFile& file);
// A run in a few words: "esp32 at 240 MHz, mbedtls 3.6.6, -Os, aes/sha/mpi on".
std::string set_up(const results::Run& run);
// That, after its name if it has one.
std::string label(const Source& source);
// A row's range, conditions and counters, or the reason why it has no figures.
std::vector<std::string> remarks(const results::Row& row);

}  // namespace espbench::report
