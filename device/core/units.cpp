#include "core/units.hpp"

#include <array>
#include <cmath>

#include "core/statistics.hpp"

namespace espbench {
namespace {

using Scale = std::array<std::string_view, 4>;

Quantity scaled(double value, const Scale& units) {
    std::size_t step = 0;
    for (; value >= 999.5 && step + 1 < units.size(); ++step) value /= 1000;
    return Quantity(format_number(value), units[step]);
}

}  // namespace

Quantity format_number(double value) {
    int decimals = 0;
    for (double limit = 99.95; value > 0 && value < limit && decimals < 6; limit /= 10) ++decimals;
    return Quantity(Decimal{value, decimals});
}

Quantity format_cost(double value, Unit unit) {
    if (unit == Unit::ns) return scaled(value, {" ns", " us", " ms", " s"});
    return scaled(value, {"", " k", " M", " G"});
}

Quantity format_rate(double cost, Unit unit, std::uint64_t bytes) {
    const auto payload = static_cast<double>(bytes);
    if (unit != Unit::ns)
        return bytes == 0 ? Quantity() : Quantity(format_number(cost / payload), "/B");
    if (cost <= 0) return {};
    if (bytes == 0) return scaled(1e9 / cost, {" op/s", " kop/s", " Mop/s", " Gop/s"});
    return scaled(payload * 1e9 / cost, {" B/s", " kB/s", " MB/s", " GB/s"});
}

Quantity format_p95(double p95, std::size_t samples, Unit unit) {
    return Quantity(format_cost(p95, unit), samples < kSamplesForP95 ? '*' : ' ');
}

Quantity format_sample_count(std::size_t samples, std::uint64_t batch, bool noisy) {
    return Quantity(noisy ? "~" : "", samples, batch > 1 ? 'x' : ' ');
}

Quantity format_counter(std::string_view name, double value, Unit unit) {
    if (name == "computing" || name == "longest_step" || name == "p99" || name == "worst" ||
        name.ends_with("_time")) {
        return format_cost(value, unit);
    }
    return value == std::floor(value) ? Quantity(Decimal{value, 0}) : format_number(value);
}

}  // namespace espbench
