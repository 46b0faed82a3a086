// The datagrams of link.udp.send. Each names its burst and its number in that burst, and the rest
// follows from those and from its size. So the lab can judge one on its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "core/endless_pattern.hpp"

namespace espbench {

struct NumberedDatagram {
    static constexpr std::size_t kLeastBytes = 16;
    static constexpr std::uint32_t kMostInABurst = 8192;

    std::uint32_t burst = 0;
    std::uint32_t number = 0;  // From 0.

    // `datagram` has at least kLeastBytes.
    void write(MutableBytes datagram) const {
        std::memcpy(datagram.data(), this, sizeof *this);
        pattern(datagram.size()).fill(datagram.subspan(sizeof *this));
    }

    // Nothing if it is too short to be one.
    static std::optional<NumberedDatagram> head_of(Bytes datagram) {
        if (datagram.size() < kLeastBytes) return std::nullopt;
        NumberedDatagram head;
        std::memcpy(&head, datagram.data(), sizeof head);
        return head;
    }

    // Of the datagram whose head this is.
    [[nodiscard]] bool is_intact(Bytes datagram) const {
        const Bytes rest = datagram.subspan(sizeof *this);
        return number < kMostInABurst && pattern(datagram.size()).match(rest) == rest.size();
    }

private:
    [[nodiscard]] EndlessPattern pattern(std::size_t size) const {
        return EndlessPattern(burst + (number + 1) * static_cast<std::uint32_t>(size));
    }
};

}  // namespace espbench
