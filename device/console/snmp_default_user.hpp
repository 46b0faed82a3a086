// The user that `snmp agent` has from the start. Its passwords are published, so they serve on
// loopback alone. On a network it has others, which this device has drawn and keeps.
#pragma once

#include "core/network.hpp"
#include "core/text.hpp"
#include "protocols/snmp/engine.hpp"
#include "protocols/snmp/keys.hpp"

namespace espbench::console {

snmp::Credentials published_credentials();

class DefaultUser {
public:
    // For an agent that listens at `local`.
    static Result<DefaultUser> at(const Endpoint& local);
    // The next agent on a network draws new passwords.
    static Status forget_passwords();

    // They point into this object.
    [[nodiscard]] snmp::Credentials credentials() const;
    // The engine's users, with these credentials in the place of the published ones.
    [[nodiscard]] Result<snmp::Users> among(const snmp::Engine& engine,
                                            crypto::Provider& provider) const;

private:
    static constexpr std::size_t kPasswordSize = 20;

    Text<2 * kPasswordSize> passwords_;  // Empty on loopback.
};

bool is_loopback(const Endpoint& local);

}  // namespace espbench::console
