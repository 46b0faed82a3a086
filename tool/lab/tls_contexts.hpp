// How the lab's end of each TLS service is configured.
#pragma once

#include <optional>

#include <asio/ssl/context.hpp>

#include "core/lab_ports.hpp"
#include "lab/dtls_server.hpp"
#include "lab/pki.hpp"

namespace espbench::lab {

void present(SSL_CTX* context, const Identity& identity);

// Nothing for a service that is plain.
std::optional<asio::ssl::context> server_context(const Pki& pki, LabService service);

// Whether the lab has the TLS 1.2 suite of that number. A hardened OpenSSL lacks some.
bool offers_suite(std::uint16_t suite);

// It has the P-256 chain and the pre-shared key, and the client's suite picks one.
DtlsContext dtls_context(const Pki& pki);

// For the cases where the device is the server. It checks the device's chain and name.
asio::ssl::context client_context(const Pki& pki);
// Makes a client send its key share in the group with that number on the wire.
void offer_first(SSL* client, std::uint16_t group);

}  // namespace espbench::lab
