#pragma once

#include <optional>

#include "suites/lab/lab.hpp"

namespace espbench::suites {

// What a client case talks to: a service of the lab, or the user's own server in its place.
struct Server {
    Endpoint endpoint;
    settings::TextValue name;  // For the certificate and the Host header.
    std::optional<Lab> lab;    // Empty for the user's server.

    static Result<Server> find(Bench& bench, LabService service, bool needs_lab);

    // A failure also tells `bench` the address.
    [[nodiscard]] Result<Owned<Stream>> connect(Bench& bench) const;
};

}  // namespace espbench::suites
