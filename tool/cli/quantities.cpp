#include "cli/quantities.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include <fmt/core.h>

#include "core/text.hpp"
#include "support/errors.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

struct TypedQuantity {
    double number = 0;  // 0 if there is none.
    std::string_view unit;
};

// The unit starts at the first letter that is no exponent's, so "0x10" and "inf" have no number.
TypedQuantity split_quantity(std::string_view text) {
    text = trim(text);
    const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    return {*end == '\0' ? number : 0, trim(text.substr(digits.size()))};
}

bool is_among(std::string_view unit, std::string_view spellings) {
    return std::ranges::count(split(spellings, ' '), unit) != 0;
}

std::string in_small_letters(std::string_view text) {
    std::string small(text);
    for (char& letter : small) letter = to_lower(letter);
    return small;
}

// Removes k, M or G, or Ki, Mi or Gi, from the unit.
double take_multiple(std::string_view& unit) {
    const std::string small = in_small_letters(unit);
    const std::size_t power = small.empty() ? std::string::npos : std::string("kmg").find(small[0]);
    if (power == std::string::npos) return 1;
    const bool is_binary = small.size() > 1 && small[1] == 'i';
    unit.remove_prefix(is_binary ? 2 : 1);
    return std::pow(is_binary ? 1024 : 1000, power + 1);
}

}  // namespace

std::uint64_t parse_bytes(std::string_view text) {
    auto [number, unit] = split_quantity(text);
    // "Mb" is a megabit, and whoever types "mb" for a file means bytes.
    const bool is_all_small = unit == in_small_letters(unit);
    const bool is_bare = unit.empty() && number == std::floor(number);
    const double bytes = number * take_multiple(unit);
    const bool is_clear = is_bare || unit == "B" || (unit == "b" && is_all_small) ||
                          is_among(in_small_letters(unit), "byte bytes");
    if (!is_clear || !(bytes >= 1 && bytes <= 1e9)) {
        throw BadInput(fmt::format(
            "'{}' should be a size in bytes of up to 1 GB, such as 1.5MB, 1500kB or 1.5MiB", text));
    }
    return static_cast<std::uint64_t>(std::llround(bytes));
}

double parse_bits_per_s(std::string_view text, double least) {
    auto [number, unit] = split_quantity(text);
    // People who type "mb/s" or "MBps" mean bits about as often as bytes.
    const bool minds_case = unit != in_small_letters(unit);
    double bits = number * take_multiple(unit);
    const std::string small = in_small_letters(unit);
    const bool is_bytes = unit == "B/s" || is_among(small, "byte/s bytes/s");
    const bool is_bits =
        unit == "bps" || (unit == "b/s" && minds_case) || is_among(small, "bit bits bit/s bits/s");
    if (is_bytes) bits *= 8;
    if (!(is_bytes || is_bits) || !(bits >= least && bits <= 1e10)) {
        throw BadInput(fmt::format(
            "'{}' should be a rate from {:g} bit/s to 10 Gbit/s that says bits or bytes, "
            "such as 2Mbit, 500kbit/s or 250kB/s",
            text, least));
    }
    return bits;
}

double parse_seconds(std::string_view text) {
    const auto [number, unit] = split_quantity(text);
    double seconds = unit.empty() ? number : 0;
    for (const auto& [spellings, length] : {std::pair{"ms", 0.001},
                                            {"s sec secs second seconds", 1},
                                            {"m min mins minute minutes", 60},
                                            {"h hr hour hours", 3600},
                                            {"d day days", 86400}}) {
        if (is_among(unit, spellings)) seconds = number * length;
    }
    if (!(seconds >= 0.001 && seconds <= 1e7)) {
        throw BadInput(fmt::format(
            "'{}' should be a time from 1 ms to 115 days, such as 90s, 10min or 1h", text));
    }
    return seconds;
}

}  // namespace espbench::cli
