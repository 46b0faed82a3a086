#include "sdk/flash_format.hpp"

#include <array>

#include <fmt/format.h>
#include <openssl/evp.h>

#include "core/bytes.hpp"
#include "core/text.hpp"

namespace espbench::sdk {
namespace {

constexpr std::size_t kHeaderSize = 24;
constexpr std::size_t kSegmentHeaderSize = 8;

std::size_t little_endian(std::string_view bytes, std::size_t at, std::size_t size) {
    std::size_t value = 0;
    while (size > 0) value = value << 8U | static_cast<std::uint8_t>(bytes[at + --size]);
    return value;
}

bool is_digest_of(std::string_view covered, const EVP_MD* hash, std::string_view claimed) {
    std::array<std::uint8_t, EVP_MAX_MD_SIZE> digest{};
    unsigned size = 0;
    return EVP_Digest(covered.data(), covered.size(), digest.data(), &size, hash, nullptr) == 1 &&
           claimed.starts_with(text_of(Bytes(digest).first(size)));
}

// After the segments comes a checksum, in the last byte of a block of 16, and then the hash.
bool is_whole_program(std::string_view bytes) {
    std::size_t end = kHeaderSize;
    for (std::size_t segments = little_endian(bytes, 1, 1); segments > 0; --segments) {
        if (end + kSegmentHeaderSize > bytes.size()) return false;
        end += kSegmentHeaderSize + little_endian(bytes, end + 4, 4);
    }
    end = (end / 16 + 1) * 16;
    if (end > bytes.size()) return false;
    const bool has_hash = bytes[kHeaderSize - 1] == 1;
    return !has_hash || is_digest_of(bytes.substr(0, end), EVP_sha256(), bytes.substr(end));
}

// An application's first segment starts with an esp_app_desc_t.
std::string elf_sha256_in(std::string_view bytes) {
    constexpr std::size_t kOffset = 144;
    constexpr std::size_t kSize = 32;
    bytes.remove_prefix(kHeaderSize + kSegmentHeaderSize);
    if (!bytes.starts_with("\x32\x54\xcd\xab") || bytes.size() < kOffset + kSize) return "";
    return fmt::format("{:02x}", fmt::join(bytes_of(bytes.substr(kOffset, kSize)), ""));
}

}  // namespace

std::optional<Program> Program::at_start_of(std::string_view bytes) {
    if (!bytes.starts_with('\xe9') || bytes.size() < kHeaderSize + kSegmentHeaderSize)
        return std::nullopt;
    return Program{.is_whole = is_whole_program(bytes),
                   .chip_id = static_cast<unsigned>(little_endian(bytes, 12, 2)),
                   .flash_mb = 1U << (little_endian(bytes, 3, 1) >> 4U),
                   .elf_sha256 = elf_sha256_in(bytes)};
}

std::optional<PartitionTable> PartitionTable::at_start_of(std::string_view bytes) {
    constexpr std::size_t kEntrySize = 32;
    std::optional<Partition> application;
    std::optional<Partition> settings;
    std::string_view rest = bytes;
    for (; rest.size() >= kEntrySize && rest.starts_with("\xaa\x50");
         rest.remove_prefix(kEntrySize)) {
        const Partition partition{little_endian(rest, 4, 4), little_endian(rest, 8, 4)};
        std::string_view label = rest.substr(12, 16);
        if (rest[2] == 0 && !application) application = partition;
        // Data, of the subtype NVS, with the name that ports/esp-idf/storage.cpp opens.
        if (rest[2] == 1 && rest[3] == 2 && take_until(label, '\0') == "espbench")
            settings = partition;
    }
    if (!application || rest.size() < kEntrySize) return std::nullopt;
    const std::string_view entries = bytes.substr(0, bytes.size() - rest.size());
    const bool is_sound = rest.starts_with("\xeb\xeb")
                              ? is_digest_of(entries, EVP_md5(), rest.substr(16))
                              : rest.starts_with("\xff\xff");
    if (!is_sound) return std::nullopt;
    return PartitionTable{*application, settings};
}

}  // namespace espbench::sdk
