// A figure at a size that was not measured, from those that were.
#pragma once

#include <map>
#include <optional>

#include "results/bounded.hpp"

namespace espbench::advice::findings::codecs {

// A size is too far from a measured one if either is more than this many times the other.
inline constexpr double kFurthestScaling = 4;

class BySize {
public:
    void add(double bytes, const results::Bounded& figure) { figures_.emplace(bytes, figure); }

    // Between two sizes, it is on the line through them. Above the largest, it is that of as many
    // pieces of that size. Below the smallest it is that size's, and may be less in proportion.
    // Nothing if it is too far outside them.
    [[nodiscard]] std::optional<results::Bounded> at(double bytes) const;

private:
    std::map<double, results::Bounded> figures_;
};

}  // namespace espbench::advice::findings::codecs
