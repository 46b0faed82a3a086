#include "results/import/quoted.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace espbench::results {
namespace {

using Factor = std::pair<std::string_view, double>;

constexpr auto kNanosecondsIn = std::to_array<Factor>({{"s", 1e9}, {"ms", 1e6}});
constexpr auto kBytesIn = std::to_array<Factor>({{"B/s", 1},
                                                 {"kB/s", 1e3},
                                                 {"MB/s", 1e6},
                                                 {"KiB/s", 0x1p10},
                                                 {"MiB/s", 0x1p20},
                                                 {"GiB/s", 0x1p30}});

std::optional<double> size_of(std::string_view unit, std::span<const Factor> units) {
    const auto found = std::ranges::find(units, unit, &Factor::first);
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

// What one in the last digit is worth.
double last_digit(std::string_view number) {
    const std::size_t point = number.find('.');
    if (point == std::string_view::npos) return 1;
    return std::pow(10, -static_cast<double>(number.size() - point - 1));
}

}  // namespace

std::optional<double> decimal(std::string_view text) {
    constexpr std::size_t kLongest = 24;
    const auto points = static_cast<std::size_t>(std::ranges::count(text, '.'));
    if (text.size() == points || text.size() > kLongest || points > 1) return std::nullopt;
    if (text.find_first_not_of("0123456789.") != std::string_view::npos) return std::nullopt;
    return std::stod(std::string(text));
}

std::optional<double> bytes_per_second(const Quoted& figure) {
    const auto number = decimal(figure.number);
    const auto bytes = size_of(figure.unit, kBytesIn);
    return number && bytes ? std::optional(*number * *bytes) : std::nullopt;
}

std::optional<Bounded> cost_of(const Quoted& figure, std::uint64_t bytes) {
    const double number = decimal(figure.number).value_or(0);
    if (number == 0) return std::nullopt;
    const double half = last_digit(figure.number) / 2;
    if (const auto scale = size_of(figure.unit, kNanosecondsIn))
        return Bounded{number * *scale, (number - half) * *scale, (number + half) * *scale};

    const auto unit_bytes = size_of(figure.unit, kBytesIn);
    if (unit_bytes ? bytes == 0 : figure.unit != "op/s") return std::nullopt;
    const double at_rate_one = unit_bytes ? 1e9 * static_cast<double>(bytes) / *unit_bytes : 1e9;
    return Bounded{at_rate_one / number, at_rate_one / (number + half),
                   at_rate_one / (number - half)};
}

std::optional<Quoted> finer_of(const Quoted& time, const Quoted& rate) {
    const auto by_time = cost_of(time);
    const auto by_rate = cost_of(rate);
    if (!by_time) return rate;
    if (!by_rate) return time;
    const double time_doubt = by_time->high - by_time->low;
    const double rate_doubt = by_rate->high - by_rate->low;
    // A whole digit each, since some programs cut digits off, and a little for those with floats.
    const double allowed = time_doubt + rate_doubt + by_time->value * 1e-4;
    if (std::abs(by_time->value - by_rate->value) > allowed) return std::nullopt;
    return time_doubt <= rate_doubt ? time : rate;
}

}  // namespace espbench::results
