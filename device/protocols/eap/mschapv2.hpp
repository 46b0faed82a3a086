// The arithmetic of MSCHAPv2 (RFC 2759 §8). It is as strong as one DES key, so it is only ever
// spoken inside a tunnel whose server has been verified.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/result.hpp"
#include "crypto/provider.hpp"

namespace espbench::eap {

// Both are UTF-8. A user name may start with "DOMAIN\".
struct Account {
    std::string_view user;
    std::string_view password;
};

namespace mschapv2 {

inline constexpr std::size_t kChallengeSize = 16;
using Challenge = std::span<const std::uint8_t, kChallengeSize>;

// MD4 of the password in UTF-16. Fails for bytes that are not UTF-8.
Result<std::array<std::uint8_t, 16>> hash_password(std::string_view password);

struct Answer {
    // Our challenge, eight zeros and the NT-Response, as both TTLS and PEAP send them.
    std::array<std::uint8_t, 48> response;
    // What a server that knows the password will reply.
    std::array<std::uint8_t, 20> proof;

    // `message` is "S=" and 40 hexadecimal digits. Text may follow.
    [[nodiscard]] Status check_proof(Bytes message) const;
};

Result<Answer> answer(crypto::Provider& provider, const Account& account, Challenge theirs,
                      Challenge ours);
// With a random challenge of ours.
Result<Answer> answer(crypto::Provider& provider, const Account& account, Challenge theirs);

inline constexpr Error kRefused =
    failure("MSCHAPv2", "the server refused the user name or password");

}  // namespace mschapv2
}  // namespace espbench::eap
