// Writing and reading text with no streams and no heap.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace espbench {

struct Decimal {
    double value;
    int decimals;
};

struct Hex {
    std::uint32_t value;
    int digits;
};

// Text in a column. A negative width aligns it to the left, as in printf.
struct Column {
    std::string_view text;
    int width;
};

class Writer {
public:
    virtual void write(std::string_view text) = 0;

    // Writes the parts one after another: out.print("n = ", 11, '\n').
    template <class... Parts>
    void print(const Parts&... parts) {
        (put(parts), ...);
    }

protected:
    ~Writer() = default;

private:
    void put(std::string_view text) { write(text); }
    void put(char character) { write({&character, 1}); }
    void put(std::integral auto number) {
        std::array<char, 20> digits{};
        write({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
    }
    void put(Decimal number);
    void put(Hex number);
    void put(Column column);
};

// A string of bounded length. What does not fit is cut off.
template <std::size_t Capacity>
class Text final : public Writer {
public:
    Text() = default;
    template <class... Parts>
    explicit Text(const Parts&... parts) {
        print(parts...);
    }

    void write(std::string_view text) override {
        size_ += text.copy(characters_.data() + size_, Capacity - size_);
        characters_[size_] = '\0';
    }
    void truncate(std::size_t size) {
        size_ = std::min(size, size_);
        characters_[size_] = '\0';
    }

    [[nodiscard]] std::string_view view() const { return {characters_.data(), size_}; }
    operator std::string_view() const { return view(); }
    [[nodiscard]] const char* c_str() const { return characters_.data(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

private:
    std::array<char, Capacity + 1> characters_{};
    std::size_t size_ = 0;
};

constexpr char to_lower(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character + ('a' - 'A'))
                                                : character;
}

constexpr bool equals_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, to_lower, to_lower);
}

constexpr bool starts_ignoring_case(std::string_view text, std::string_view prefix) {
    return equals_ignoring_case(text.substr(0, prefix.size()), prefix);
}

// Of ASCII: what would steer a terminal.
constexpr bool is_control(char character) {
    return static_cast<std::uint8_t>(character) < ' ' || character == 0x7f;
}

// Whether it is visible ASCII, with no space, and not empty.
constexpr bool is_word(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char character) {
        return character > ' ' && character <= '~';
    });
}

// Without the spaces, tabs and line ends around it.
constexpr std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// The number that the whole of `text` spells, if it fits the type.
template <std::integral Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
    Number number{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, base);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

// Removes and returns what precedes the first separator, or all of `text` if there is none.
constexpr std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(head.size() + 1, text.size()));
    return head;
}

struct HostAndPort {
    std::string_view host;
    std::uint16_t port = 0;
};

// Reads "HOST:PORT" or "[IPV6]:PORT". The host points into `text`.
std::optional<HostAndPort> parse_host_and_port(std::string_view text);

}  // namespace espbench
