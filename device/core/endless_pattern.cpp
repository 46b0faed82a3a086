#include "core/endless_pattern.hpp"

#include <bit>
#include <cstring>

namespace espbench {
namespace {

using Word = std::uint32_t;
static_assert(std::endian::native == std::endian::little, "every target must make the same bytes");

// It is made while the clock runs, so it must be cheap. Each step can be undone, so no two
// positions have the same word.
Word word_at(std::uint32_t position) {
    const Word product = (position / Word{sizeof(Word)} + 1) * 0x9e3779b9U;
    return product ^ (product >> 15U);
}

std::uint8_t byte_at(std::uint32_t position) {
    return static_cast<std::uint8_t>(word_at(position) >> (8 * (position % sizeof(Word))));
}

}  // namespace

void EndlessPattern::fill(MutableBytes out) {
    std::uint8_t* next = out.data();
    const std::uint8_t* const end = next + out.size();
    std::uint32_t position = position_;
    while (next != end && position % sizeof(Word) != 0) *next++ = byte_at(position++);
    for (; end - next >= int{sizeof(Word)}; next += sizeof(Word), position += sizeof(Word)) {
        const Word word = word_at(position);
        std::memcpy(next, &word, sizeof word);
    }
    while (next != end) *next++ = byte_at(position++);
    position_ = position;
}

std::size_t EndlessPattern::match(Bytes data) {
    const std::uint8_t* next = data.data();
    const std::uint8_t* const end = next + data.size();
    std::uint32_t position = position_;
    for (; next != end && position % sizeof(Word) != 0 && *next == byte_at(position); ++position)
        ++next;
    if (position % sizeof(Word) == 0) {
        for (; end - next >= int{sizeof(Word)}; next += sizeof(Word), position += sizeof(Word)) {
            Word word = 0;
            std::memcpy(&word, next, sizeof word);
            if (word != word_at(position)) break;
        }
    }
    for (; next != end && *next == byte_at(position); ++position) ++next;
    position_ = position;
    return static_cast<std::size_t>(next - data.data());
}

}  // namespace espbench
