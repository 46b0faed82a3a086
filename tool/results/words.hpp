// Figures and runs in words. They hold a file's text as it is: the view escapes it.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "results/chips.hpp"
#include "results/model.hpp"

namespace espbench::results {

// "1.23 ms", "9.78 M instructions".
std::string cost_in_words(double cost, Unit unit);
// "1.23 ms to 2.50 ms".
std::string range_in_words(const std::array<double, 2>& range, Unit unit);
// "39.5 kB".
std::string bytes_in_words(double bytes);
inline std::string bytes_in_words(std::uint64_t bytes) {
    return bytes_in_words(static_cast<double>(bytes));
}
// A payload's size: "64 B", "16 KiB".
std::string size_in_words(std::uint64_t bytes);
// "ID (VARIANT) [PROVIDER]", less what is empty. The `usual` provider goes without saying.
std::string case_name(std::string_view id, std::string_view variant, std::string_view provider = "",
                      std::string_view usual = "");
inline std::string case_name(const Row& row) {
    return case_name(row.id, row.variant);
}
// "mbedtls 3.6.6, wolfssl 5.7.2".
std::string libraries_of(const Run& run);

// A run in a few words: "esp32 at 240 MHz, mbedtls 3.6.6, -Os, aes/sha/mpi on".
std::string set_up(const Run& run);
// That, after its name if it has one.
std::string label(const Source& source);
// The fewest words that tell one of several sources from the others: its target, or else its name.
std::string short_name(const Source& source, const std::vector<Source>& all);
// That, with its evidence unless all have the same.
std::string column_name(const Source& source, const std::vector<Source>& all);

}  // namespace espbench::results
