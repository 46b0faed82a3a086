#include "advice/findings/storage/curve.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "support/sorting.hpp"

namespace espbench::advice::findings::storage {
namespace {

constexpr double kShareAtTheKnee = 0.95;

}  // namespace

Curve curve_of(std::span<const Row* const> rows, const results::Run& run,
               const std::function<std::optional<double>(const Row&)>& x_of) {
    Curve curve;
    for (const Row* row : rows) {
        const auto x = x_of(*row);
        if (!x || row->status != Outcome::ok || row->unit != Unit::ns || row->traits.size == 0)
            continue;
        const Bounded cost = bounded_sustained_cost(*row, run);
        if (!(cost.low > 0)) continue;
        const double bytes = 1e9 * row->traits.size;
        curve.push_back({*x, row, {bytes / cost.value, bytes / cost.high, bytes / cost.low}});
    }
    sort_by(curve, &Point::x);
    return curve;
}

std::optional<Knee> knee_of(const Curve& curve) {
    if (curve.size() < 2) return std::nullopt;
    const Bounded best =
        std::ranges::max(curve, {}, [](const Point& point) { return point.rate.value; }).rate;
    const auto at = std::ranges::find_if(curve, [&](const Point& point) {
        return point.rate.value >= kShareAtTheKnee * best.value;
    });
    const auto least = std::find_if(
        curve.begin(), at, [&](const Point& point) { return !is_clearly_less(point.rate, best); });
    return Knee{.at = *at,
                .least = *least,
                .share = at->rate.value / best.value,
                .is_flat = !is_clearly_less(curve.front().rate, best),
                .still_rises = least == curve.end() - 1};
}

Amount rate_amount(double bytes_per_s) {
    return {bytes_per_s, std::string(format_rate(1e9 / bytes_per_s, Unit::ns, 1).view())};
}

std::string data_rate_in_words(double bytes_per_s) {
    const std::string text = rate_amount(bytes_per_s).text;
    return fmt::format("{:g}{}", std::stod(text), text.substr(text.find(' ')));
}

Ground ground_of(std::string subject, const Curve& curve,
                 const std::function<std::string(const Point&)>& label_of) {
    Ground ground{std::move(subject)};
    for (const Point& point : curve) {
        ground.bars.push_back(
            {label_of(point), point.rate.value, rate_amount(point.rate.value).text});
        cite(*point.row, ground);
    }
    return ground;
}

}  // namespace espbench::advice::findings::storage
