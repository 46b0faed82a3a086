// What is said once the TLS handshake is over. Each function returns when the server has sent
// Success, and fails if that comes before the server has proved all that the method asks of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/network.hpp"
#include "crypto/provider.hpp"
#include "protocols/eap/mschapv2.hpp"

namespace espbench::eap {

// Application data, a message to a record. Its end stands for Success.
class Tunnel {
public:
    // Holds the longest message that we send: a name, and a password padded to 16 bytes.
    static constexpr std::size_t kMaxMessageSize = 544;

    explicit Tunnel(Stream& tls) : tls_(tls) {}

    // The next message, which lasts until the next call or the next use of room(). Empty at the
    // end. TLS 1.3's success indication is noted and passed over.
    Result<Bytes> receive();
    // Where a message can be built.
    MutableBytes room() { return buffer_; }
    Status send(Bytes message) { return tls_.write(message); }

    // Fails if a message comes first.
    Status await_success();
    // The single zero of RFC 9190 §2.5.
    [[nodiscard]] bool has_success_indication() const { return has_success_indication_; }

private:
    Stream& tls_;
    std::array<std::uint8_t, kMaxMessageSize> buffer_{};
    bool has_success_indication_ = false;
};

// RFC 5281 §11.2.5.
Status run_ttls_pap(Tunnel& tunnel, const Account& account);

// RFC 5281 §11.2.4. Both ends export the challenge, and then one byte of identifier, from TLS.
using TtlsChallenge = std::array<std::uint8_t, mschapv2::kChallengeSize + 1>;
Status run_ttls_mschapv2(Tunnel& tunnel, crypto::Provider& provider, const Account& account,
                         const TtlsChallenge& challenge);

// PEAP version 0, without crypto-binding. After resumption the server may skip the inner method.
Status run_peap(Tunnel& tunnel, crypto::Provider& provider, const Account& account,
                bool is_resumed);

}  // namespace espbench::eap
