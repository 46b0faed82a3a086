#include "support/strings.hpp"

namespace espbench {

std::string printable(std::string_view text) {
    std::string safe;
    for (const char character : text) {
        const auto code = static_cast<std::uint8_t>(character);
        const bool is_c1_control = safe.ends_with('\xc2') && code >= 0x80 && code < 0xa0;
        if (is_c1_control) safe.pop_back();
        safe += code < ' ' || code == 0x7f || is_c1_control ? '?' : character;
    }
    return safe;
}

std::optional<HostAndPort> parse_host_and_port(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos) return std::nullopt;
    const auto port = parse_number<std::uint16_t>(text.substr(colon + 1));
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    if (host.empty() || port.value_or(0) == 0) return std::nullopt;
    return HostAndPort{std::string(host), port.value_or(0)};
}

}  // namespace espbench
