// What a case is. A case declares it, its row carries it, and findings, charts and the model
// select by it. So an id is only a name.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace espbench {

enum class Role : std::uint8_t {
    unstated,
    // These compute, and wait for nothing.
    hash,
    mac,
    cipher,
    aead,
    public_key,  // Signing, verifying, and RSA's encryption.
    key_exchange,
    kdf,
    certificate,
    arithmetic,
    key_search,  // How long it takes is luck.
    random,
    recipe,  // Several of the above, as a protocol combines them.
    codec,
    // These have a peer, or the radio.
    handshake,  // From nothing to an open connection.
    capacity,   // As many connections as fit.
    session,    // Saving or loading one.
    request,    // With its answer. The mode "keepalive" finds the connection open.
    transfer,   // Data on a connection that is open.
    scan,
    join,
    wake,
    storage,  // An operation of a file system, a database or the flash itself.
    update,   // An image that is downloaded, hashed and written.
};

inline constexpr auto kRoleNames = std::to_array<std::string_view>(
    {"",           "hash",         "mac",     "cipher",      "aead",
     "public_key", "key_exchange", "kdf",     "certificate", "arithmetic",
     "key_search", "random",       "recipe",  "codec",       "handshake",
     "capacity",   "session",      "request", "transfer",    "scan",
     "join",       "wake",         "storage", "update"});
static_assert(kRoleNames.size() == static_cast<std::size_t>(Role::update) + 1);

constexpr std::string_view name_of(Role role) {
    return kRoleNames[static_cast<std::size_t>(role)];
}

// Whether an operation keeps the processor from its start to its end.
constexpr bool only_computes(Role role) {
    return role >= Role::hash && role <= Role::codec;
}

inline constexpr std::size_t kLongestParameter = 31;

// A parameter that does not apply is empty. Each of the others is one word of ASCII. The device
// points at its words, and the tool owns them.
template <class Word>
struct TraitsOf {
    Role role = Role::unstated;
    Word protocol{};   // On top of the transport: "http", "mqtt", "snmp", "eap".
    Word transport{};  // "tls", "dtls", "tcp", "udp", "radius".
    Word version{};    // "tls12".
    Word algorithm{};  // Or the group, or the method: "aes128-gcm", "x25519", "peap-mschapv2".
    Word key{};        // The type of key that signs: "rsa2048", "p256".
    Word action{};     // "seal", "verify", "connect", "post".
    Word mode{};       // "cold", "full", "resumed", "keepalive".
    std::uint32_t size = 0;  // Of the payload in bytes; in arithmetic, of the numbers in bits.

    static constexpr auto words() {
        return std::to_array<std::pair<std::string_view, Word TraitsOf::*>>(
            {{"protocol", &TraitsOf::protocol},
             {"transport", &TraitsOf::transport},
             {"version", &TraitsOf::version},
             {"algorithm", &TraitsOf::algorithm},
             {"key", &TraitsOf::key},
             {"action", &TraitsOf::action},
             {"mode", &TraitsOf::mode}});
    }

    // A cryptographic operation on its own, outside any protocol.
    [[nodiscard]] constexpr bool is_primitive() const {
        return only_computes(role) && role != Role::codec && protocol.empty();
    }

    // In bytes, or 0.
    [[nodiscard]] constexpr std::uint64_t payload() const {
        return role == Role::arithmetic ? 0 : size;
    }

    // Whether it has the role and each of the words that `pattern` has.
    [[nodiscard]] constexpr bool fits(const TraitsOf& pattern) const {
        return role == pattern.role && std::ranges::all_of(words(), [&](const auto& word) {
                   const Word& wanted = pattern.*word.second;
                   return wanted.empty() || wanted == this->*word.second;
               });
    }

    auto operator<=>(const TraitsOf&) const = default;
};

using Traits = TraitsOf<std::string_view>;

}  // namespace espbench
