// The fixed inputs of the SNMP cases. The oracle gives the same ones to OpenSSL.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "core/pattern.hpp"

namespace espbench::suites::snmp_inputs {

// An id's word for a protocol, and net-snmp's.
struct Protocol {
    std::string_view id;
    std::string_view name;
};

inline constexpr Protocol kSha1{"sha1", "SHA"};
inline constexpr auto kHashes = std::to_array<Protocol>({
    {"md5", "MD5"},
    kSha1,
    {"sha224", "SHA-224"},
    {"sha256", "SHA-256"},
    {"sha384", "SHA-384"},
    {"sha512", "SHA-512"},
});
inline constexpr Protocol kDes{"des", "DES"};
inline constexpr auto kCiphers = std::to_array<Protocol>({
    {"nopriv", ""},
    {"aes128", "AES"},
    {"aes256", "AES-256"},
});

// Those of RFC 3414 A.3.
inline constexpr std::string_view kPassword = "maplesyrup";
inline constexpr auto kEngineId = kHex<"000000000000000000000002">;

// A message's cost does not depend on where its keys came from, so none is derived for it.
inline constexpr auto kAuthKey = make_pattern<64>(Pattern::key);
inline constexpr auto kPrivKey = make_pattern<32>(Pattern::operand);

// The ID has four bytes, as most managers' have.
inline constexpr std::int32_t kRequestId = 0x12345678;
inline constexpr std::int32_t kBoots = 7;
inline constexpr std::int32_t kTime = 86400;
inline constexpr std::uint8_t kFirstSalt = 1;

}  // namespace espbench::suites::snmp_inputs
