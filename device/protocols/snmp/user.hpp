// The users of the user-based security model, and the protocols that they can have.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/fixed_vector.hpp"
#include "crypto/algorithms.hpp"
#include "protocols/snmp/octets.hpp"

namespace espbench::snmp {

// The values are those of the two bits in a message's flags.
enum class Level : std::uint8_t { no_auth = 0, auth = 1, auth_priv = 3 };

// Names are spelt as net-snmp spells them.
struct AuthProtocol {
    std::string_view name;
    crypto::Hash hash;
    std::uint8_t mac_size;
};

// RFC 3414 and RFC 7860.
inline constexpr auto kAuthProtocols = std::to_array<AuthProtocol>({
    {"MD5", crypto::Hash::md5, 12},
    {"SHA", crypto::Hash::sha1, 12},
    {"SHA-224", crypto::Hash::sha224, 16},
    {"SHA-256", crypto::Hash::sha256, 24},
    {"SHA-384", crypto::Hash::sha384, 32},
    {"SHA-512", crypto::Hash::sha512, 48},
});
inline constexpr std::size_t kMaxMacSize = 48;

enum class Cipher : std::uint8_t { des, aes };

// How a key is lengthened where the cipher needs more than the hash gives. No RFC says, and two
// drafts that differ are both in use: Reeder's is Cisco's.
enum class Extension : std::uint8_t { blumenthal, reeder };

struct PrivProtocol {
    std::string_view name;
    Cipher cipher;
    std::uint8_t key_size;  // For DES, the key and the pre-IV.
    Extension extension = Extension::blumenthal;
};

// RFC 3414, RFC 3826 and the two drafts.
inline constexpr auto kPrivProtocols = std::to_array<PrivProtocol>({
    {"DES", Cipher::des, 16},
    {"AES", Cipher::aes, 16},
    {"AES-192", Cipher::aes, 24},
    {"AES-256", Cipher::aes, 32},
    {"AES-192-C", Cipher::aes, 24, Extension::reeder},
    {"AES-256-C", Cipher::aes, 32, Extension::reeder},
});
inline constexpr std::size_t kMaxPrivKeySize = 32;

// In any letter case. Null if there is none of that name.
const AuthProtocol* find_auth_protocol(std::string_view name);
const PrivProtocol* find_priv_protocol(std::string_view name);

inline constexpr std::size_t kMaxNameSize = 32;
inline constexpr std::size_t kMaxUsers = 8;

using Key = Octets<crypto::kMaxDigestSize>;

// The keys are localised: they serve one engine, and do not give the passwords away.
struct User {
    const AuthProtocol* auth = nullptr;  // One of kAuthProtocols, or null for none.
    const PrivProtocol* priv = nullptr;  // Likewise. It needs `auth`.
    Octets<kMaxNameSize> name{};
    Key auth_key{};
    Octets<kMaxPrivKeySize> priv_key{};
    bool is_public = false;  // Its passwords are published, as a default's are.

    [[nodiscard]] Level level() const {
        if (auth == nullptr) return Level::no_auth;
        return priv == nullptr ? Level::auth : Level::auth_priv;
    }
};

class Users : public FixedVector<User, kMaxUsers> {
public:
    // Null if there is none of that name.
    [[nodiscard]] const User* find(Bytes name) const;
    // Adds the user, or replaces the one of that name. False if there is no room.
    [[nodiscard]] bool put(const User& user);
    // False if there is none of that name.
    bool remove(Bytes name);
};

}  // namespace espbench::snmp
