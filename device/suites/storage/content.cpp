#include "suites/storage/content.hpp"

#include <bit>
#include <cstring>

namespace espbench::suites {
namespace {

constexpr std::uint32_t kFactor = 0x9e3779b1;
constexpr std::uint32_t kInverseFactor = 0x0e8b2f51;
static_assert(kFactor * kInverseFactor == 1);

// One addition a word, so that a card is not left idle while the next block is made.
std::uint32_t word_at(std::uint32_t offset, std::uint32_t edition) {
    return offset / 4 * kFactor + edition * 0x85ebca6bU;
}

}  // namespace

void fill_with_content(MutableBytes out, std::uint32_t offset, std::uint32_t edition) {
    std::uint32_t word = word_at(offset, edition);
    auto* bytes = std::assume_aligned<sizeof word>(out.data());
    for (std::size_t at = 0; at < out.size(); at += sizeof word, word += kFactor)
        __builtin_memcpy(bytes + at, &word, sizeof word);
}

Status check_content(Bench& bench, Bytes read, std::uint32_t offset, std::uint32_t edition) {
    std::uint32_t word = word_at(offset, edition);
    const auto* bytes = std::assume_aligned<sizeof word>(read.data());
    for (std::size_t at = 0; at < read.size(); at += sizeof word, word += kFactor) {
        std::uint32_t found = 0;
        __builtin_memcpy(&found, bytes + at, sizeof found);
        if (found == word) continue;
        bench.explanation().print("first at byte ", offset + at);
        return failure(kChecking, "what was read is not what was written");
    }
    return {};
}

std::uint32_t Shuffle::block_at(std::uint32_t turn) const {
    return mix(turn, kFactor);
}

std::uint32_t Shuffle::turn_of(std::uint32_t block) const {
    return mix(block, kInverseFactor);
}

// A round permutes the numbers below a power of two, and the inverse factor undoes it. Rounds are
// repeated until one ends below the count.
std::uint32_t Shuffle::mix(std::uint32_t number, std::uint32_t factor) const {
    const auto bits = static_cast<unsigned>(std::bit_width(count_ - 1));
    const std::uint32_t mask = (1U << bits) - 1;
    do {
        for (int fold = 0; fold < 2; ++fold) {
            number = number * factor & mask;
            number ^= number >> (bits / 2 + 1);
        }
        number = number * factor & mask;
    } while (number >= count_);
    return number;
}

}  // namespace espbench::suites
