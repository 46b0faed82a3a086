// The fixed inputs of the crypto cases, beside each case's message (Bench::input).
#pragma once

#include <array>
#include <cstdint>

#include "core/bytes.hpp"
#include "core/pattern.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

inline constexpr std::array<std::uint32_t, 3> kRecordSizes{64, 1024, 16384};

// A case takes as much of each as it needs.
inline constexpr auto kKeyBytes = make_pattern<64>(Pattern::key);
inline constexpr auto kIv = make_pattern<16>(Pattern::nonce);
inline constexpr auto kDigestBytes = make_pattern<crypto::kMaxDigestSize>(Pattern::message);
// As long as the header of a TLS 1.2 record.
inline constexpr auto kHeader = make_pattern<13>(Pattern::header);

constexpr Bytes key_of(std::size_t size) {
    return Bytes(kKeyBytes).first(size);
}

// Stands in for the digest of a message, which signature cases do not time.
constexpr crypto::Digest digest_for(crypto::Hash hash) {
    return {hash, Bytes(kDigestBytes).first(crypto::digest_size(hash))};
}

// ML-DSA tries again until a signature is safe to show: 4.25 times on average (FIPS 204, table 1).
// With the key of key_of(32), these eight messages take 34 tries.
inline constexpr std::size_t kMlDsaMessages = 8;

constexpr std::array<std::uint8_t, 32> message_to_sign(std::size_t index) {
    constexpr std::size_t kFirst = 7;
    auto message = make_pattern<32>(Pattern::message);
    message[0] = static_cast<std::uint8_t>(kFirst + index);
    return message;
}

inline constexpr Bytes kKemSeed = key_of(crypto::mlkem768::kKeySeedSize);
inline constexpr Bytes kKemRandomness = Bytes(kDigestBytes).first(crypto::mlkem768::kMessageSize);

}  // namespace espbench::suites
