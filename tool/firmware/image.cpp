#include "firmware/image.hpp"

#include <optional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/bytes.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::firmware {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestImage = 32U << 20U;

// From firmware/partitions.csv.
constexpr std::size_t kApplicationAddress = 0x10000;
constexpr std::size_t kSettingsAddress = 0x1e0000;

// ESP-IDF's esp_app_desc_t, which follows the headers of the image and of its first segment.
constexpr std::size_t kDescriptionOffset = 32;
constexpr std::string_view kDescriptionMagic = "\x32\x54\xcd\xab";
constexpr std::size_t kSha256Offset = kDescriptionOffset + 144;
constexpr std::size_t kSha256Size = 32;

std::optional<std::string> elf_sha256_in(std::string_view content, std::size_t start) {
    if (content.size() < start + kSha256Offset + kSha256Size) return std::nullopt;
    if (!content.substr(start + kDescriptionOffset).starts_with(kDescriptionMagic))
        return std::nullopt;
    return fmt::format("{:02x}",
                       fmt::join(bytes_of(content.substr(start + kSha256Offset, kSha256Size)), ""));
}

Image from_file(const fs::path& path) {
    const std::string content = read_file(path, kLargestImage);
    for (const std::size_t start : {std::size_t{0}, kApplicationAddress}) {
        const auto sha256 = elf_sha256_in(content, start);
        if (!sha256) continue;
        const std::size_t address = kApplicationAddress - start;
        if (address + content.size() > kSettingsAddress) {
            throw BadInput(fmt::format(
                "'{}' would overwrite the stored settings. Merge it without padding, or name the "
                "build folder.",
                path.string()));
        }
        return {{fmt::format("{:#x}", address), fs::absolute(path).string()}, *sha256};
    }
    throw BadInput(
        fmt::format("'{}' holds no ESP-IDF application. Try espbench.bin, or the build folder.",
                    path.string()));
}

Image from_build_folder(const fs::path& folder) {
    const fs::path manifest = folder / "flasher_args.json";
    const std::string text = read_file(manifest, kLargestImage);
    std::vector<std::string> arguments;
    fs::path application;
    try {
        const results::Json plan = results::parse_json(text);
        for (const auto& [address, file] : plan.at("flash_files").items()) {
            arguments.push_back(fmt::format("{:#x}", std::stoul(address, nullptr, 16)));
            arguments.push_back(fs::absolute(folder / file.get<std::string>()).string());
        }
        application = folder / plan.at("app").at("file").get<std::string>();
    } catch (const std::exception& error) {
        throw BadInput(fmt::format("'{}' is not ESP-IDF's: {}.", manifest.string(), error.what()));
    }
    const auto sha256 = elf_sha256_in(read_file(application, kLargestImage), 0);
    if (!sha256)
        throw BadInput(fmt::format("'{}' is no ESP-IDF application.", application.string()));
    return {arguments, *sha256};
}

}  // namespace

Image Image::at(const fs::path& path) {
    return fs::is_directory(path) ? from_build_folder(path) : from_file(path);
}

}  // namespace espbench::firmware
