#include <charconv>
#include <cstring>

#include "protocols/text/formatters.hpp"

namespace espbench::text {
namespace {

using Room = Formatter::Room;

// Once something does not fit, it stays at the end.
class Builder {
public:
    explicit Builder(Room out) : start_(out.data()), at_(start_), end_(start_ + out.size()) {}

    Builder& text(std::string_view piece) {
        if (piece.size() < static_cast<std::size_t>(end_ - at_)) {
            std::memcpy(at_, piece.data(), piece.size());
            at_ += piece.size();
        } else {
            at_ = end_;
        }
        return *this;
    }
    template <int Base = 10>
    Builder& number(std::uint32_t value) {
        at_ = std::to_chars(at_, end_, value, Base).ptr;
        return *this;
    }
    [[nodiscard]] std::size_t size() const {
        return at_ == end_ ? 0 : static_cast<std::size_t>(at_ - start_);
    }

private:
    char* start_;
    char* at_;
    char* end_;
};

std::size_t http_head(unsigned status, std::string_view reason, std::string_view type,
                      std::uint32_t length, Room out) {
    Builder head(out);
    head.text("HTTP/1.1 ").number(status).text(" ").text(reason);
    head.text("\r\nContent-Type: ").text(type).text("\r\nContent-Length: ").number(length);
    return head.text("\r\nConnection: keep-alive\r\n\r\n").size();
}

std::size_t sse_event(std::uint32_t id, std::string_view name, std::string_view data, Room out) {
    Builder event(out);
    event.text("id: ").number(id).text("\nevent: ").text(name);
    return event.text("\ndata: ").text(data).text("\n\n").size();
}

std::size_t chunk_size(std::uint32_t size, Room out) {
    return Builder(out).number<16>(size).text("\r\n").size();
}

std::size_t u32(std::uint32_t number, Room out) {
    return Builder(out).number(number).size();
}

// In hundredths, since to_chars() for a float brings large tables. A half rounds up, and not to
// the even digit as in snprintf().
std::size_t real(float number, Room out) {
    Builder digits(out);
    if (number < 0) digits.text("-");
    const float magnitude = number < 0 ? -number : number;
    const auto half_hundredths = static_cast<std::uint32_t>(magnitude * 200);
    const std::uint32_t hundredths = (half_hundredths + 1) / 2;
    digits.number(hundredths / 100).text(hundredths % 100 < 10 ? ".0" : ".");
    return digits.number(hundredths % 100).size();
}

std::size_t hex(Bytes data, Room out) {
    if (out.size() <= 2 * data.size()) return 0;
    char* at = out.data();
    for (const std::uint8_t byte : data) {
        *at = '0';
        std::to_chars(byte < 16 ? at + 1 : at, at + 2, unsigned{byte}, 16);
        at += 2;
    }
    return 2 * data.size();
}

bool read_hex(std::string_view digits, MutableBytes out) {
    if (digits.size() != 2 * out.size()) return false;
    const char* at = digits.data();
    for (std::uint8_t& byte : out) {
        if (std::from_chars(at, at + 2, byte, 16).ptr != at + 2) return false;
        at += 2;
    }
    return true;
}

}  // namespace

const Formatter kWithCharconv{http_head, sse_event, chunk_size, u32, real, hex, read_hex};

}  // namespace espbench::text
