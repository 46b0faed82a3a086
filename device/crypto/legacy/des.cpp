// The tables are those of FIPS 46-3, which numbers bits from 1 at the left. The compiler folds them
// into the ones that run.
#include "crypto/legacy/des.hpp"

#include <bit>
#include <cassert>
#include <utility>

namespace espbench::crypto::legacy {
namespace {

// clang-format off
constexpr std::array<std::uint8_t, 56> kPermutedChoice1{
    57, 49, 41, 33, 25, 17,  9,  1, 58, 50, 42, 34, 26, 18,
    10,  2, 59, 51, 43, 35, 27, 19, 11,  3, 60, 52, 44, 36,
    63, 55, 47, 39, 31, 23, 15,  7, 62, 54, 46, 38, 30, 22,
    14,  6, 61, 53, 45, 37, 29, 21, 13,  5, 28, 20, 12,  4};
constexpr std::array<std::uint8_t, 48> kPermutedChoice2{
    14, 17, 11, 24,  1,  5,  3, 28, 15,  6, 21, 10, 23, 19, 12,  4, 26,  8, 16,  7, 27, 20, 13,  2,
    41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32};
constexpr std::array<std::uint8_t, 16> kShifts{1, 1, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2, 1};
constexpr std::array<std::uint8_t, 32> kPermutation{
    16,  7, 20, 21, 29, 12, 28, 17,  1, 15, 23, 26,  5, 18, 31, 10,
     2,  8, 24, 14, 32, 27,  3,  9, 19, 13, 30,  6, 22, 11,  4, 25};
// A row is a number, and its columns are the digits.
constexpr std::array<std::array<std::uint64_t, 4>, 8> kSBoxes{{
    {0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d},
    {0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9},
    {0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c},
    {0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e},
    {0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453},
    {0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d},
    {0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c},
    {0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b}}};
// clang-format on

// The bits of a `width`-bit value, in the order in which `table` names them.
constexpr std::uint64_t permute(std::uint64_t value, unsigned width, Bytes table) {
    std::uint64_t result = 0;
    for (const std::uint8_t bit : table) result = result << 1U | (value >> (width - bit) & 1U);
    return result;
}

// Each S-box followed by the permutation P.
constexpr auto kSubstitutions = [] {
    std::array<std::array<std::uint32_t, 64>, 8> tables{};
    for (unsigned box = 0; box < 8; ++box) {
        for (unsigned input = 0; input < 64; ++input) {
            const std::uint64_t row = kSBoxes[box][(input >> 4U & 2U) | (input & 1U)];
            const std::uint64_t output = row >> (60 - 4 * (input >> 1U & 15U)) & 15U;
            tables[box][input] =
                static_cast<std::uint32_t>(permute(output << (28 - 4 * box), 32, kPermutation));
        }
    }
    return tables;
}();

// What each four bits of the key give to a round key, whose `odd` is the upper half. SNMP keys the
// cipher for every message, so the schedule's speed counts.
constexpr auto kKeyParts = [] {
    std::array<std::array<std::uint64_t, 16>, 14> tables{};
    for (unsigned nibble = 0; nibble < 14; ++nibble) {
        for (unsigned value = 0; value < 16; ++value) {
            const std::uint64_t chosen =
                permute(std::uint64_t{value} << (4 * nibble), 56, kPermutedChoice2);
            for (unsigned box = 0; box < 8; ++box) {
                tables[nibble][value] |= (chosen >> (42 - 6 * box) & 63U)
                                         << (56 - 32 * (box % 2) - 8 * (box / 2));
            }
        }
    }
    return tables;
}();

std::uint64_t load(Bytes block) {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : block.first<Des::kBlockSize>()) value = value << 8U | byte;
    return value;
}

void store(std::uint64_t value, MutableBytes block) {
    for (std::size_t i = Des::kBlockSize; i-- > 0; value >>= 8U) {
        block[i] = static_cast<std::uint8_t>(value);
    }
}

// Exchanges the bits `mask` of `b` with those of `a` that lie `shift` further left.
void exchange(std::uint32_t& a, std::uint32_t& b, unsigned shift, std::uint32_t mask) {
    const std::uint32_t difference = (a >> shift ^ b) & mask;
    b ^= difference;
    a ^= difference << shift;
}

}  // namespace

Des::Des(BlockView key) {
    constexpr std::uint32_t kHalf = (1U << 28U) - 1;
    const std::uint64_t chosen = permute(load(key), 64, kPermutedChoice1);
    auto left = static_cast<std::uint32_t>(chosen >> 28U);
    auto right = static_cast<std::uint32_t>(chosen) & kHalf;
    for (std::size_t round = 0; round < round_keys_.size(); ++round) {
        const unsigned shift = kShifts[round];
        left = (left << shift | left >> (28 - shift)) & kHalf;
        right = (right << shift | right >> (28 - shift)) & kHalf;
        std::uint64_t parts = 0;
        for (unsigned nibble = 0; nibble < 7; ++nibble) {
            parts |= kKeyParts[nibble][right >> (4 * nibble) & 15U] |
                     kKeyParts[nibble + 7][left >> (4 * nibble) & 15U];
        }
        round_keys_[round] = {static_cast<std::uint32_t>(parts >> 32U),
                              static_cast<std::uint32_t>(parts)};
    }
}

std::uint64_t Des::apply(std::uint64_t block, bool backwards) const {
    auto left = static_cast<std::uint32_t>(block >> 32U);
    auto right = static_cast<std::uint32_t>(block);
    // The initial permutation transposes the block as a square of bits, which five exchanges do.
    exchange(left, right, 4, 0x0f0f0f0f);
    exchange(left, right, 16, 0x0000ffff);
    exchange(right, left, 2, 0x33333333);
    exchange(right, left, 8, 0x00ff00ff);
    exchange(left, right, 1, 0x55555555);

    for (std::size_t round = 0; round < round_keys_.size(); ++round) {
        const RoundKey& key = round_keys_[backwards ? 15 - round : round];
        // The expansion E: each rotation puts the inputs of four boxes at the ends of the bytes.
        const std::uint32_t odd = std::rotr(right, 3) ^ key.odd;
        const std::uint32_t even = std::rotl(right, 1) ^ key.even;
        left ^= kSubstitutions[0][odd >> 24U & 63U] ^ kSubstitutions[1][even >> 24U & 63U] ^
                kSubstitutions[2][odd >> 16U & 63U] ^ kSubstitutions[3][even >> 16U & 63U] ^
                kSubstitutions[4][odd >> 8U & 63U] ^ kSubstitutions[5][even >> 8U & 63U] ^
                kSubstitutions[6][odd & 63U] ^ kSubstitutions[7][even & 63U];
        std::swap(left, right);
    }
    std::swap(left, right);

    exchange(left, right, 1, 0x55555555);
    exchange(right, left, 8, 0x00ff00ff);
    exchange(right, left, 2, 0x33333333);
    exchange(left, right, 16, 0x0000ffff);
    exchange(left, right, 4, 0x0f0f0f0f);
    return std::uint64_t{left} << 32U | right;
}

Des::Block Des::encrypt(BlockView block) const {
    Block result{};
    store(apply(load(block), false), result);
    return result;
}

Des::Block Des::decrypt(BlockView block) const {
    Block result{};
    store(apply(load(block), true), result);
    return result;
}

void Des::encrypt_cbc(BlockView iv, MutableBytes data) const {
    assert(data.size() % kBlockSize == 0);
    for (std::uint64_t chain = load(iv); !data.empty(); data = data.subspan(kBlockSize)) {
        chain = apply(load(data) ^ chain, false);
        store(chain, data);
    }
}

void Des::decrypt_cbc(BlockView iv, MutableBytes data) const {
    assert(data.size() % kBlockSize == 0);
    for (std::uint64_t chain = load(iv); !data.empty(); data = data.subspan(kBlockSize)) {
        const std::uint64_t ciphertext = load(data);
        store(apply(ciphertext, true) ^ std::exchange(chain, ciphertext), data);
    }
}

}  // namespace espbench::crypto::legacy
