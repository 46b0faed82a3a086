#include "protocols/snmp/ber.hpp"

#include <algorithm>
#include <cassert>
#include <optional>

namespace espbench::snmp::ber {
namespace {

constexpr std::uint8_t kLongForm = 0x80;
constexpr std::uint8_t kLongTag = 0x1f;

// Removes a length from the front of `input`, if it has one and that much follows.
std::optional<std::size_t> take_length(Bytes& input) {
    std::size_t length = input.front();
    input = input.subspan(1);
    if (length >= kLongForm) {
        // No digits is the indefinite form, which SNMP forbids. It allows leading zeros.
        const std::size_t digits = length - kLongForm;
        if (digits == 0 || digits > input.size()) return std::nullopt;
        length = 0;
        for (const std::uint8_t digit : input.first(digits)) {
            length = length << 8U | digit;
            if (length > input.size()) return std::nullopt;  // Long before it could overflow.
        }
        input = input.subspan(digits);
    }
    if (length > input.size()) return std::nullopt;
    return length;
}

}  // namespace

Element Reader::any() {
    expect(rest_.size() >= 2 && (rest_.front() & kLongTag) != kLongTag);
    if (*malformed_) return {};
    const Tag tag{rest_.front()};
    Bytes after = rest_.subspan(1);
    const auto length = take_length(after);
    expect(length.has_value());
    if (!length) return {};
    rest_ = after.subspan(*length);
    return {tag, after.first(*length)};
}

Bytes Reader::content(Tag tag) {
    const Element element = any();
    expect(element.tag == tag);
    return *malformed_ ? Bytes{} : element.content;
}

Bytes Reader::octets(std::size_t max_size) {
    const Bytes value = content(Tag::octets);
    expect(value.size() <= max_size);
    return *malformed_ ? Bytes{} : value;
}

std::int32_t Reader::integer(std::int32_t min, std::int32_t max) {
    // Some managers pad their numbers, so the value is judged and not the shortest form.
    const Bytes digits = content(Tag::integer);
    expect(!digits.empty() && digits.size() <= sizeof(std::int64_t));
    if (*malformed_) return min;
    std::int64_t value = digits.front() >= 0x80 ? -1 : 0;
    for (const std::uint8_t digit : digits) value = value * 256 + digit;
    expect(value >= min && value <= max);
    return *malformed_ ? min : static_cast<std::int32_t>(value);
}

MutableBytes Writer::element(Tag tag, Bytes content) {
    assert(content.size() <= start_);
    start_ -= content.size();
    const MutableBytes place = buffer_.subspan(start_, content.size());
    std::ranges::copy(content, place.begin());
    header(tag, content.size());
    return place;
}

void Writer::number(Tag tag, std::int64_t number) {
    const std::size_t length = number_size(number);
    for (std::size_t i = 0; i < length; ++i, number >>= 8U) put(static_cast<std::uint8_t>(number));
    header(tag, length);
}

void Writer::header(Tag tag, std::size_t length) {
    assert(length <= 0xffff);
    put(static_cast<std::uint8_t>(length));
    if (length > 0xff) {
        put(static_cast<std::uint8_t>(length >> 8U));
        put(kLongForm + 2);
    } else if (length >= kLongForm) {
        put(kLongForm + 1);
    }
    put(static_cast<std::uint8_t>(tag));
}

void Writer::put(std::uint8_t byte) {
    assert(start_ > 0);
    buffer_[--start_] = byte;
}

}  // namespace espbench::snmp::ber
