#include "support/tar.hpp"

#include <numeric>
#include <optional>

#include <fmt/core.h>

#include "core/bytes.hpp"
#include "core/text.hpp"
#include "support/errors.hpp"

namespace espbench {
namespace {

constexpr std::size_t kTarBlock = 512;

std::optional<std::size_t> octal_field(std::string_view field) {
    return parse_number<std::size_t>(trim(take_until(field, '\0')), 8);
}

// The checksum is the sum of the header's bytes, with spaces in its own place.
bool is_sound_header(std::string_view header) {
    const auto sum = [](std::string_view part) {
        const Bytes bytes = bytes_of(part);
        return std::accumulate(bytes.begin(), bytes.end(), std::size_t{0});
    };
    const std::string_view checksum = header.substr(148, 8);
    return octal_field(checksum) == sum(header) - sum(checksum) + checksum.size() * ' ';
}

}  // namespace

bool is_tar(std::string_view content) {
    constexpr std::size_t kMagicOffset = 257;
    return content.size() > kMagicOffset && content.substr(kMagicOffset).starts_with("ustar");
}

std::vector<TarFile> files_in_tar(std::string_view archive, std::string_view origin) {
    std::vector<TarFile> files;
    while (archive.size() >= kTarBlock) {
        const std::string_view header = archive.substr(0, kTarBlock);
        if (header.find_first_not_of('\0') == std::string_view::npos) return files;
        archive.remove_prefix(kTarBlock);
        const auto size = octal_field(header.substr(124, 12));
        if (!is_sound_header(header) || !size) break;
        const std::size_t padded = (*size + kTarBlock - 1) / kTarBlock * kTarBlock;
        if (padded > archive.size()) break;
        std::string_view name = header.substr(0, 100);
        if (header[156] == '0') files.push_back({take_until(name, '\0'), archive.substr(0, *size)});
        archive.remove_prefix(padded);
    }
    throw BadInput(fmt::format("'{}' is cut short or damaged. Download it again.", origin));
}

}  // namespace espbench
