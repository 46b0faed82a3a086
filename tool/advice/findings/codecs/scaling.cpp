#include "advice/findings/codecs/scaling.hpp"

#include "advice/check/datasheets.hpp"

namespace espbench::advice::findings::codecs {

std::optional<Bounded> BySize::at(double bytes) const {
    if (figures_.empty()) return std::nullopt;
    const auto above = figures_.lower_bound(bytes);
    if (above == figures_.end()) {
        const auto& [largest, figure] = *figures_.rbegin();
        if (bytes > kFurthestScaling * largest) return std::nullopt;
        return scaled_by(figure, bytes / largest);
    }
    const auto& [size, figure] = *above;
    if (above == figures_.begin()) {
        if (size > kFurthestScaling * bytes) return std::nullopt;
        return Bounded{figure.value, figure.low * bytes / size, figure.high};
    }
    const auto& [lesser_size, lesser] = *std::prev(above);
    const double along = (bytes - lesser_size) / (size - lesser_size);
    return scaled_by(lesser, 1 - along) + scaled_by(figure, along);
}

}  // namespace espbench::advice::findings::codecs
