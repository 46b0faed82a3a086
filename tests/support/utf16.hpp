// Text as Notepad and PowerShell save it.
#pragma once

#include <bit>
#include <string>
#include <string_view>

namespace espbench::test {

// With its byte-order mark.
inline std::string utf16(std::u16string_view text, std::endian order = std::endian::little) {
    std::string bytes;
    for (const char16_t unit : u'\ufeff' + std::u16string(text)) {
        const auto low = static_cast<char>(unit & 0xffU);
        const auto high = static_cast<char>(unit >> 8U);
        bytes += order == std::endian::little ? std::string{low, high} : std::string{high, low};
    }
    return bytes;
}

}  // namespace espbench::test
