#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"

namespace espbench::snmp {

// A short string of bytes whose storage is inside it. It converts to a span.
template <std::uint8_t Capacity>
class Octets {
public:
    Octets() = default;
    explicit Octets(Bytes bytes) { std::ranges::copy(bytes, resize(bytes.size()).begin()); }

    // Returns the bytes, to be written.
    MutableBytes resize(std::size_t size) {
        assert(size <= Capacity);
        size_ = static_cast<std::uint8_t>(size);
        return {bytes_.data(), size};
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::uint8_t* begin() const { return bytes_.data(); }
    [[nodiscard]] const std::uint8_t* end() const { return begin() + size_; }
    bool operator==(Bytes other) const { return std::ranges::equal(*this, other); }

private:
    std::array<std::uint8_t, Capacity> bytes_{};
    std::uint8_t size_ = 0;
};

}  // namespace espbench::snmp
