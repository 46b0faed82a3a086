// Single DES (FIPS 46-3), which SNMPv3 and MSCHAPv2 still name and Mbed TLS has dropped. Its keys
// fall to brute force and its tables leak through caches: it is here for old peers alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/bytes.hpp"

namespace espbench::crypto::legacy {

class Des {
public:
    static constexpr std::size_t kBlockSize = 8;
    using Block = std::array<std::uint8_t, kBlockSize>;
    using BlockView = std::span<const std::uint8_t, kBlockSize>;

    // The lowest bit of each byte, the parity, is ignored.
    explicit Des(BlockView key);

    [[nodiscard]] Block encrypt(BlockView block) const;
    [[nodiscard]] Block decrypt(BlockView block) const;

    // In place. `data` is a whole number of blocks.
    void encrypt_cbc(BlockView iv, MutableBytes data) const;
    void decrypt_cbc(BlockView iv, MutableBytes data) const;

private:
    // Six bits to a byte: those of S-boxes 1, 3, 5 and 7, and those of 2, 4, 6 and 8.
    struct RoundKey {
        std::uint32_t odd;
        std::uint32_t even;
    };

    [[nodiscard]] std::uint64_t apply(std::uint64_t block, bool backwards) const;

    std::array<RoundKey, 16> round_keys_{};
};

}  // namespace espbench::crypto::legacy
