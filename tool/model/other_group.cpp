#include "model/other_group.hpp"

#include <algorithm>
#include <cmath>

#include "model/counts.hpp"
#include "results/json.hpp"

namespace espbench::model {
namespace {

using results::kCurve25519;
using results::kCurveP256;
using results::Work;

// An exchange makes a key, and multiplies the peer's by it.
constexpr double kPointsInExchange = 2;
constexpr double kLongerPublicKey = 65 - 32;

std::vector<Work> on_curve(std::vector<Work> all, std::uint8_t curve) {
    std::erase_if(all, [&](const Work& work) { return work.job.curve != curve; });
    return all;
}

std::vector<Work> shipped_exchange(const Counted& shipped, std::string_view group,
                                   std::uint8_t curve) {
    for (const auto& [row, work, first] : shipped.rows) {
        if (row.traits.role == Role::handshake && row.traits.algorithm == group &&
            row.traits.version == "tls12" && row.traits.action == "connect")
            return on_curve(work, curve);
    }
    return {};
}

std::uint32_t most_of(std::span<const Work> all, std::uint32_t Work::* figure) {
    std::uint32_t most = 0;
    for (const Work& work : all) most = std::max(most, work.*figure);
    return most;
}

bool has_same_curve_code(const results::Run& one, const results::Run& other) {
    return std::ranges::all_of(one.options, [&](const auto& option) {
        const auto is_named = [&](const char* part) {
            return option.first.find(part) != std::string::npos;
        };
        return std::ranges::none_of(std::array{"ECP_", "P256M", "X25519"}, is_named) ||
               results::find_named(other.options, option.first) == option.second;
    });
}

}  // namespace

std::optional<OtherGroup> OtherGroup::needed_by(const sdk::Project& project,
                                                const results::Run& counted) {
    if (project.is_on("MBEDTLS_ECP_DP_CURVE25519_ENABLED") ||
        std::ranges::count(kCountedLevels, counted.optimization) == 0)
        return std::nullopt;
    const Counted shipped = shipped_counts(counted.optimization, has_fixed_point_tables(counted));
    if (!has_same_curve_code(counted, shipped.run)) return std::nullopt;
    OtherGroup group;
    group.x25519_ = shipped_exchange(shipped, "x25519", kCurve25519);
    group.p256_ = shipped_exchange(shipped, "p256", kCurveP256);
    return group;
}

results::RecordedRow OtherGroup::applied_to(results::RecordedRow recorded) const {
    results::Row& row = recorded.row;
    if (row.provider != "mbedtls" || row.traits.algorithm == "x25519") return recorded;
    bool had_x25519 = false;
    for (auto& [name, value] : row.conditions) {
        if (!name.starts_with("group") || !results::plain_value(value).starts_with("x25519"))
            continue;
        value = R"("p256")";
        had_x25519 = true;
    }
    if (!had_x25519) return recorded;
    const double exchanges = replace_in(recorded.work);
    replace_in(recorded.first);
    for (auto& [name, count] : row.counters) {
        if (name == "bytes_sent" || name == "bytes_received")
            count += std::round(exchanges * kLongerPublicKey);
    }
    return recorded;
}

double OtherGroup::replace_in(std::vector<Work>& all) const {
    std::vector<Work> changed;
    double exchanges = 0;
    for (const auto& [phase, in_phase] : by_phase(all)) {
        const std::vector<Work> replaced = on_curve(in_phase, kCurve25519);
        double share = 0;
        for (const Work& work : in_phase) {
            if (work.job.curve != kCurve25519) {
                changed.push_back(work);
            } else if (work.job.kind == results::Kind::point) {
                share += work.calls / kPointsInExchange;
            }
        }
        exchanges += share;
        if (share == 0) continue;
        for (Work work : p256_) {
            work.phase = phase;
            work.scale(share);
            // It starts from what this handshake had in use, and not the shipped one.
            for (const auto figure : {&Work::heap_peak, &Work::stack}) {
                const std::uint32_t shipped = most_of(x25519_, figure);
                work.*figure =
                    std::max(work.*figure + most_of(replaced, figure), shipped) - shipped;
            }
            changed.push_back(std::move(work));
        }
    }
    all = std::move(changed);
    return exchanges;
}

}  // namespace espbench::model
