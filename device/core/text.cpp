#include "core/text.hpp"

#include <cstdio>
#include <cstdlib>

namespace espbench {

void Writer::put(Decimal number) {
    std::array<char, 40> text{};
    std::snprintf(text.data(), text.size(), "%.*f", number.decimals, number.value);
    write(text.data());
}

void Writer::put(Hex number) {
    std::array<char, 12> text{};
    std::snprintf(text.data(), text.size(), "%0*lx", number.digits,
                  static_cast<unsigned long>(number.value));
    write(text.data());
}

void Writer::put(Column column) {
    if (column.width < 0) write(column.text);
    for (int used = static_cast<int>(column.text.size()); used < std::abs(column.width); ++used) {
        write(" ");
    }
    if (column.width >= 0) write(column.text);
}

std::optional<HostAndPort> parse_host_and_port(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos) return std::nullopt;
    const std::uint16_t port = parse_number<std::uint16_t>(text.substr(colon + 1)).value_or(0);
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    if (port == 0 || !is_word(host) || host.find('/') != std::string_view::npos)
        return std::nullopt;
    return HostAndPort{host, port};
}

}  // namespace espbench
