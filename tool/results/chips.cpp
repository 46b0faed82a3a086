#include "results/chips.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/text.hpp"
#include "support/errors.hpp"

namespace espbench::results {
namespace {

// clang-format off
constexpr auto kChips = std::to_array<Chip>({
    //           id  core   MHz                  SHA224 SHA512 AES    AES192 GCM    MPI   ECC  ECDSA  DS    ESP-IDF    RAM  Wi-Fi
    {"esp32",    0,  "lx6", 160, {80, 160, 240}, false, true,  true,  true,  false, 4096, 0,   false, 0,    {0, 0, 0}, 328, true},
    {"esp32s2",  2,  "lx7", 160, {80, 160, 240}, true,  true,  true,  true,  true,  4096, 0,   false, 4096, {4, 2, 0}, 320, true},
    {"esp32s3",  9,  "lx7", 160, {80, 160, 240}, true,  true,  true,  false, false, 4096, 0,   false, 4096, {4, 4, 0}, 512, true},
    {"esp32c2",  12, "c3",  120, {80, 120},      true,  false, false, false, false, 0,    256, false, 0,    {5, 0, 0}, 272, true},
    {"esp32c3",  5,  "c3",  160, {80, 160},      true,  false, true,  false, false, 3072, 0,   false, 3072, {4, 3, 0}, 400, true},
    {"esp32c5",  23, "c5",  240, {80, 160, 240}, true,  true,  true,  false, false, 3072, 384, true,  3072, {5, 5, 1}, 384, true},
    {"esp32c6",  13, "c3",  160, {80, 120, 160}, true,  false, true,  false, false, 3072, 256, false, 3072, {5, 1, 0}, 512, true},
    {"esp32c61", 20, "c5",  160, {80, 160},      true,  false, false, false, false, 0,    256, true,  0,    {5, 5, 1}, 320, true},
    {"esp32h2",  16, "c3",  96,  {48, 64, 96},   true,  false, true,  false, false, 3072, 256, true,  3072, {5, 1, 0}, 320, false},
    {"esp32p4",  18, "p4",  360, {360, 400},     true,  true,  true,  false, true,  4096, 256, false, 4096, {5, 3, 0}, 768, false},
});
// clang-format on

}  // namespace

bool Chip::has(std::string_view unit) const {
    return unit == "sha" || (unit == "aes" && has_aes) || (unit == "gcm" && has_gcm) ||
           (unit == "mpi" && mpi_bits != 0) || (unit == "ecc" && ecc_bits != 0) ||
           (unit == "ecdsa" && has_ecdsa);
}

std::string as_target(std::string_view name) {
    std::string target;
    for (const char character : name) {
        if (character != '-' && character != '_' && character != ' ') target += to_lower(character);
    }
    return target;
}

const Chip* chip_if_known(std::string_view name) {
    const auto* chip = std::ranges::find(kChips, as_target(name), &Chip::name);
    return chip != kChips.end() ? chip : nullptr;
}

const Chip& find_chip(std::string_view name) {
    if (const Chip* chip = chip_if_known(name)) return *chip;
    throw BadInput(fmt::format("no chip is called '{}'. Try one of: {}", name,
                               fmt::join(kChips | std::views::transform(&Chip::name), ", ")));
}

const Chip* chip_with_image_id(unsigned id) {
    const auto* chip = std::ranges::find(kChips, id, &Chip::image_id);
    return chip != kChips.end() ? chip : nullptr;
}

std::string chip_named(std::string_view name) {
    return std::string(find_chip(name).name);
}

}  // namespace espbench::results
