#include "suites/snmp/subject.hpp"

#include "core/snmp_order.hpp"
#include "suites/snmp/inputs.hpp"

namespace espbench::suites {

snmp::User snmp_user(std::string_view auth, Bytes auth_key, std::string_view priv, Bytes priv_key) {
    snmp::User user{.auth = snmp::find_auth_protocol(auth),
                    .priv = snmp::find_priv_protocol(priv),
                    .name = snmp::Octets<snmp::kMaxNameSize>(bytes_of(kSnmpUser))};
    if (user.auth != nullptr) {
        user.auth_key = snmp::Key(auth_key.first(crypto::digest_size(user.auth->hash)));
    }
    if (user.priv != nullptr) {
        user.priv_key = snmp::Octets<snmp::kMaxPrivKeySize>(priv_key.first(user.priv->key_size));
    }
    return user;
}

Result<Owned<snmp::Agent>> snmp_agent(crypto::Provider& provider, const snmp::User& user) {
    using namespace snmp_inputs;
    snmp::Engine engine{.id = snmp::Octets<snmp::kMaxEngineIdSize>(kEngineId), .boots = kBoots};
    engine.users.push_back(user);
    return snmp::Agent::make(provider, {engine, {.description = kSnmpDescription}, kFirstSalt});
}

}  // namespace espbench::suites
