#include "crypto/legacy/md4.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace espbench::crypto::legacy {
namespace {

constexpr std::size_t kBlockSize = 64;
using State = std::array<std::uint32_t, 4>;

struct Round {
    std::uint32_t constant;
    std::array<std::uint8_t, 4> shifts;
    std::array<std::uint8_t, 16> word_order;
};

constexpr std::array<Round, 3> kRounds{{
    {0, {3, 7, 11, 19}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}},
    {0x5a827999, {3, 5, 9, 13}, {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15}},
    {0x6ed9eba1, {3, 9, 11, 15}, {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15}},
}};

std::uint32_t mix(std::size_t round, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    switch (round) {
        case 0: return (x & y) | (~x & z);
        case 1: return (x & y) | (x & z) | (y & z);
        default: return x ^ y ^ z;
    }
}

void compress(State& state, Bytes block) {
    std::array<std::uint32_t, 16> words{};
    for (std::size_t i = 0; i < kBlockSize; ++i)
        words[i / 4] |= std::uint32_t{block[i]} << (8 * (i % 4));
    State next = state;
    for (std::size_t round = 0; round < kRounds.size(); ++round) {
        const Round& rule = kRounds[round];
        for (std::size_t step = 0; step < words.size(); ++step) {
            const auto [a, b, c, d] = next;
            const std::uint32_t sum =
                a + mix(round, b, c, d) + words[rule.word_order[step]] + rule.constant;
            next = {d, std::rotl(sum, rule.shifts[step % 4]), b, c};
        }
    }
    for (std::size_t i = 0; i < state.size(); ++i) state[i] += next[i];
}

}  // namespace

std::array<std::uint8_t, 16> md4(Bytes message) {
    constexpr std::size_t kLengthAt = kBlockSize - 8;
    const std::uint64_t bits = std::uint64_t{message.size()} * 8;
    State state{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    for (; message.size() >= kBlockSize; message = message.subspan(kBlockSize))
        compress(state, message);

    std::array<std::uint8_t, kBlockSize> last{};
    std::ranges::copy(message, last.begin());
    last[message.size()] = 0x80;
    if (message.size() >= kLengthAt) {
        compress(state, last);
        last = {};
    }
    for (std::size_t i = 0; i < 8; ++i)
        last[kLengthAt + i] = static_cast<std::uint8_t>(bits >> (8 * i));
    compress(state, last);

    std::array<std::uint8_t, 16> digest{};
    for (std::size_t i = 0; i < digest.size(); ++i)
        digest[i] = static_cast<std::uint8_t>(state[i / 4] >> (8 * (i % 4)));
    return digest;
}

}  // namespace espbench::crypto::legacy
