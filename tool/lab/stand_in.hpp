// A server on loopback that stands in for the user's own, whose private key we do not have.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "lab/certificates.hpp"
#include "lab/offer.hpp"

namespace espbench::lab {

// A key of a type that generate_key() knows. It protects nothing, and is kept in the state folder
// only because RSA's take seconds to make.
PrivateKey stand_in_key(std::string_view type);

// A copy that differs only in having `key`, in being in date, and in being signed by `signer`.
Certificate reissue(X509* certificate, EVP_PKEY* key, EVP_PKEY* signer);

// The certificate's RSA or EC public key with a private half that does not belong to it. With it a
// server can show the certificate, and then fails to prove that it owns it.
PrivateKey false_key_for(X509* certificate);

// It shakes hands, with tickets, and waits for the client to close.
class StandIn {
public:
    StandIn(const Identity& identity, const Offer& offer, bool asks_for_certificate);
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;
    ~StandIn();

    [[nodiscard]] std::uint16_t port() const;

private:
    struct Server;
    std::unique_ptr<Server> server_;
};

}  // namespace espbench::lab
