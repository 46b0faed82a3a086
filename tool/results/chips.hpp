// The chips: what each has, and its name as people write it and as result files do.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace espbench::results {

// From ESP-IDF 5.5's soc_caps.h and Kconfig.cpu. The P4 is a revision before 3.
struct Chip {
    std::string_view name;
    unsigned image_id = 0;  // What a firmware image calls it.
    std::string_view core;  // Chips with one core run the same code in the same cycles.
    unsigned default_mhz = 0;
    // Ascending, without those for Espressif's FPGAs. Zeros fill the rest.
    std::array<unsigned, 3> clocks_mhz{};

    // Every chip has a unit for SHA-1 and SHA-256.
    bool has_sha224 = false;
    bool has_sha512 = false;
    bool has_aes = false;
    bool has_aes192 = false;
    bool has_gcm = false;
    unsigned mpi_bits = 0;  // The longest number that its MPI unit takes.
    unsigned ecc_bits = 0;  // The largest NIST curve that its ECC unit takes.
    bool has_ecdsa = false;
    unsigned ds_bits = 0;  // The longest RSA key that its Digital Signature unit takes.
    // The first release of ESP-IDF that has it, other than as a preview.
    std::array<unsigned, 3> first_idf{};
    unsigned ram_kib = 0;  // The internal RAM that can hold data, from its datasheet.
    bool has_wifi = false;

    // `unit` is one of aes, sha, mpi, ecc, gcm and ecdsa.
    [[nodiscard]] bool has(std::string_view unit) const;
    [[nodiscard]] bool is_xtensa() const { return core.starts_with("lx"); }
};

// Throws as chip_named() does.
const Chip& find_chip(std::string_view name);

// Null for a name that is none of these chips'.
const Chip* chip_if_known(std::string_view name);

// Null for an id that is none of these chips'.
const Chip* chip_with_image_id(unsigned id);

// A chip's name as a run's target spells it, whether or not the chip is known.
std::string as_target(std::string_view name);

// "ESP32-C3" or "esp32c3" as a run's target, "esp32c3".
// Throws BadInput, listing the known chips, for any other name.
std::string chip_named(std::string_view name);

}  // namespace espbench::results
