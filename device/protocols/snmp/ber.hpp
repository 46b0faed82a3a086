// The part of BER that SNMP uses (RFC 3417 §8): tags of one byte, and definite lengths.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/bytes.hpp"

namespace espbench::snmp::ber {

// Any other byte may arrive, too.
enum class Tag : std::uint8_t {
    integer = 0x02,
    octets = 0x04,
    null = 0x05,
    oid = 0x06,
    sequence = 0x30,
    counter = 0x41,
    time_ticks = 0x43,
    no_such_object = 0x80,
    no_such_instance = 0x81,
    end_of_mib_view = 0x82,
    get = 0xa0,
    get_next = 0xa1,
    response = 0xa2,
    set = 0xa3,
    get_bulk = 0xa5,
    inform = 0xa6,
    trap = 0xa7,
    report = 0xa8,
};

inline constexpr std::int32_t kMinInteger = std::numeric_limits<std::int32_t>::min();
inline constexpr std::int32_t kMaxInteger = std::numeric_limits<std::int32_t>::max();

struct Element {
    Tag tag = Tag::null;
    Bytes content{};
};

// Reads elements one after another, as views into the input. A mistake sets `malformed`, which
// nested readers share, and yields an empty or least value. So a parser states its grammar
// straight through, and looks at the flag once.
class Reader {
public:
    Reader(Bytes input, bool& malformed) : rest_(input), malformed_(&malformed) {}

    [[nodiscard]] bool at_end() const { return rest_.empty() || *malformed_; }
    [[nodiscard]] Bytes rest() const { return rest_; }

    Element any();
    Bytes content(Tag tag);
    Reader enter(Tag tag) { return {content(tag), *malformed_}; }
    Bytes octets(std::size_t max_size);
    std::int32_t integer(std::int32_t min = kMinInteger, std::int32_t max = kMaxInteger);

    void expect(bool condition) { *malformed_ |= !condition; }
    void expect_end() { expect(rest_.empty()); }

private:
    Bytes rest_;
    bool* malformed_;
};

// The size of an element with this much content, which is under 64 KiB.
constexpr std::size_t size_of(std::size_t content) {
    if (content < 0x80) return content + 2;
    return content + (content <= 0xff ? 3 : 4);
}

// The size of a number's content, which is two's complement whatever the tag.
constexpr std::size_t number_size(std::int64_t number) {
    std::size_t size = 1;
    for (; number < -0x80 || number >= 0x80; number >>= 8U) ++size;
    return size;
}

// Writes from the end of a buffer towards its start, so that each length is known when it is due
// and nothing is moved. The caller provides room enough.
class Writer {
public:
    // The last `written` bytes of `buffer` are in place already.
    explicit Writer(MutableBytes buffer, std::size_t written = 0)
        : buffer_(buffer), start_(buffer.size() - written) {}

    [[nodiscard]] MutableBytes written() const { return buffer_.subspan(start_); }
    [[nodiscard]] std::size_t size() const { return buffer_.size() - start_; }

    // Returns where the content went.
    MutableBytes element(Tag tag, Bytes content);
    void number(Tag tag, std::int64_t number);
    void integer(std::int32_t value) { number(Tag::integer, value); }
    // Makes an element of all that was written since size() was `mark`.
    void wrap(Tag tag, std::size_t mark = 0) { header(tag, size() - mark); }

private:
    void header(Tag tag, std::size_t length);
    void put(std::uint8_t byte);

    MutableBytes buffer_;
    std::size_t start_;
};

}  // namespace espbench::snmp::ber
