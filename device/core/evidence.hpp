// Where a figure comes from. Every result and every view names it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace espbench {

enum class Evidence : std::uint8_t { silicon, host, emulated, published, estimated };

inline constexpr auto kEvidenceNames =
    std::to_array<std::string_view>({"silicon", "host", "emulated", "published", "estimated"});

constexpr std::string_view name_of(Evidence evidence) {
    return kEvidenceNames[static_cast<std::size_t>(evidence)];
}

}  // namespace espbench
