// From passwords to localised keys (RFC 3414 §2.6 and A.2, RFC 7860 §9.3).
#pragma once

#include <cstddef>
#include <string_view>

#include "core/result.hpp"
#include "crypto/provider.hpp"
#include "protocols/snmp/user.hpp"

namespace espbench::snmp {

inline constexpr std::size_t kMinPasswordSize = 8;  // RFC 3414 §11.2.
inline constexpr std::size_t kBestChunkSize = 4096;

// Ku: the hash of the password, repeated to 1 MiB. The hash is fed `chunk_size` bytes at a time,
// which changes the speed and the heap that is borrowed, and never the key.
Result<Key> password_to_key(crypto::Provider& provider, crypto::Hash hash, Bytes password,
                            std::size_t chunk_size = kBestChunkSize);

// Kul: the key for one engine.
Result<Key> localize(crypto::Provider& provider, crypto::Hash hash, Bytes key, Bytes engine_id);

// A localised key, cut or extended to the size that the cipher takes.
Result<Octets<kMaxPrivKeySize>> fit_to_cipher(crypto::Provider& provider, crypto::Hash hash,
                                              const PrivProtocol& priv, Bytes localized,
                                              Bytes engine_id);

struct Credentials {
    std::string_view name;
    const AuthProtocol* auth = nullptr;
    std::string_view auth_password{};
    const PrivProtocol* priv = nullptr;
    std::string_view priv_password{};

    bool operator==(const Credentials&) const = default;
};

// Hashes up to 3 MiB, which takes a chip seconds: keep the result (engine.hpp).
Result<User> make_user(crypto::Provider& provider, const Credentials& credentials, Bytes engine_id);

}  // namespace espbench::snmp
