#include "support/plain_text.hpp"

#include <cstdint>
#include <filesystem>

namespace espbench {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kLittleEndianMark = "\xff\xfe";
constexpr std::string_view kBigEndianMark = "\xfe\xff";

std::optional<std::string> from_utf16(std::string_view bytes) {
    const std::size_t high = bytes.starts_with(kLittleEndianMark) ? 1 : 0;
    std::u16string units;
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
        units += static_cast<char16_t>(static_cast<std::uint8_t>(bytes[1 - high]) |
                                       static_cast<std::uint8_t>(bytes[high]) << 8U);
    }
    try {
        // The standard library's only conversion that is not deprecated.
        const std::u8string text = std::filesystem::path(units).u8string();
        return std::string(text.begin(), text.end());
    } catch (const std::filesystem::filesystem_error&) {
        return std::nullopt;
    }
}

std::size_t line_end_length(std::string_view text) {
    // A terminal adds a CR to a device's CR LF, and some devices send LF CR.
    if (text.starts_with("\r\r\n")) return 3;
    return text.starts_with("\r\n") || text.starts_with("\n\r") ? 2 : 1;
}

std::string with_plain_lines(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        // Files that were joined have a mark in the middle.
        while (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        plain += line;
        text.remove_prefix(line.size());
        if (text.empty()) break;
        plain += '\n';
        text.remove_prefix(line_end_length(text));
    }
    return plain;
}

}  // namespace

std::optional<std::string> plain_text(std::string_view bytes) {
    if (!bytes.starts_with(kLittleEndianMark) && !bytes.starts_with(kBigEndianMark))
        return with_plain_lines(bytes);
    const auto converted = from_utf16(bytes);
    return converted ? std::optional(with_plain_lines(*converted)) : std::nullopt;
}

}  // namespace espbench
