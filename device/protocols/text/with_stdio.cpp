#include <array>
#include <cstdio>

#include "protocols/text/formatters.hpp"

namespace espbench::text {
namespace {

using Room = Formatter::Room;

std::size_t if_it_fits(int size, Room out) {
    return size > 0 && static_cast<std::size_t>(size) < out.size() ? static_cast<std::size_t>(size)
                                                                   : 0;
}

int width(std::string_view text) {
    return static_cast<int>(text.size());
}

std::size_t http_head(unsigned status, std::string_view reason, std::string_view type,
                      std::uint32_t length, Room out) {
    return if_it_fits(std::snprintf(out.data(), out.size(),
                                    "HTTP/1.1 %u %.*s\r\nContent-Type: %.*s\r\nContent-Length: "
                                    "%u\r\nConnection: keep-alive\r\n\r\n",
                                    status, width(reason), reason.data(), width(type), type.data(),
                                    static_cast<unsigned>(length)),
                      out);
}

std::size_t sse_event(std::uint32_t id, std::string_view name, std::string_view data, Room out) {
    return if_it_fits(std::snprintf(out.data(), out.size(), "id: %u\nevent: %.*s\ndata: %.*s\n\n",
                                    static_cast<unsigned>(id), width(name), name.data(),
                                    width(data), data.data()),
                      out);
}

std::size_t chunk_size(std::uint32_t size, Room out) {
    return if_it_fits(std::snprintf(out.data(), out.size(), "%x\r\n", static_cast<unsigned>(size)),
                      out);
}

std::size_t u32(std::uint32_t number, Room out) {
    return if_it_fits(std::snprintf(out.data(), out.size(), "%u", static_cast<unsigned>(number)),
                      out);
}

std::size_t real(float number, Room out) {
    return if_it_fits(std::snprintf(out.data(), out.size(), "%.2f", static_cast<double>(number)),
                      out);
}

std::size_t hex(Bytes data, Room out) {
    if (out.size() <= 2 * data.size()) return 0;
    char* at = out.data();
    for (const std::uint8_t byte : data) at += std::snprintf(at, 3, "%02x", unsigned{byte});
    return 2 * data.size();
}

bool read_hex(std::string_view digits, MutableBytes out) {
    if (digits.size() != 2 * out.size()) return false;
    const char* at = digits.data();
    for (std::uint8_t& byte : out) {
        const std::array<char, 3> pair{at[0], at[1], '\0'};
        unsigned value = 0;
        int taken = 0;
        if (std::sscanf(pair.data(), "%x%n", &value, &taken) != 1 || taken != 2) return false;
        byte = static_cast<std::uint8_t>(value);
        at += 2;
    }
    return true;
}

}  // namespace

const Formatter kWithStdio{http_head, sse_event, chunk_size, u32, real, hex, read_hex};

}  // namespace espbench::text
