// How the lab's end of each TLS service is configured.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include <asio/ssl/context.hpp>

#include "core/lab_ports.hpp"
#include "lab/pki.hpp"

namespace espbench::lab {

// Nothing for a service that is plain.
std::optional<asio::ssl::context> server_context(const Pki& pki, LabService service);

// For the cases where the device is the server. It checks the device's chain and name.
asio::ssl::context client_context(const Pki& pki);

}  // namespace espbench::lab
