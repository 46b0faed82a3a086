// Asking a real server what it would agree to, and what it would send.
#pragma once

#include <optional>
#include <string>

#include "core/text.hpp"
#include "lab/certificates.hpp"
#include "lab/offer.hpp"

namespace espbench::lab {

struct Survey {
    Chain chain;     // As it was sent.
    Offer agreed{};  // One suite, and one group if the suite has any.
    bool asks_for_certificate = false;
    bool insists_on_certificate = false;  // It ended the handshake for want of one.
    std::optional<bool> resumes{};        // Unknown where it asks for a client's certificate.
};

// Empty if the server refuses the offer. `name` is sent unless it is an address. Nothing is
// verified, and no data is sent. Throws BadInput if there is no TLS server, or it stays silent.
std::optional<Survey> survey_server(const HostAndPort& server, const std::string& name,
                                    const Offer& offer);

}  // namespace espbench::lab
