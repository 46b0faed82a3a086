// The agent that the message and UDP cases measure.
#pragma once

#include <string_view>

#include "core/owned.hpp"
#include "protocols/snmp/agent.hpp"

namespace espbench::suites {

// The protocols go by net-snmp's names, and are empty for none. Each takes as much of its key as
// it needs.
snmp::User snmp_user(std::string_view auth, Bytes auth_key, std::string_view priv, Bytes priv_key);

// It is the same on every target, and stores nothing.
Result<Owned<snmp::Agent>> snmp_agent(crypto::Provider& provider, const snmp::User& user);

}  // namespace espbench::suites
