#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "core/port.hpp"
#include "core/statistics.hpp"

namespace espbench {

// How fast the machine was during one measurement, where that drifts.
class Reference {
public:
    // Between two iterations.
    void take() {
        if (const auto load = port::target().time_reference_load)
            latest_[taken_++ % latest_.size()] = load();
    }

    // Of the latest times. Nothing on a steady machine.
    [[nodiscard]] std::optional<double> median_time() {
        if (taken_ == 0) return std::nullopt;
        const std::span times = std::span(latest_).first(std::min(taken_, latest_.size()));
        std::ranges::sort(times);
        return median(times);
    }

private:
    std::array<double, 15> latest_{};
    std::size_t taken_ = 0;
};

}  // namespace espbench
