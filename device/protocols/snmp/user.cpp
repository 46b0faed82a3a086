#include "protocols/snmp/user.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace espbench::snmp {
namespace {

template <class Protocol, std::size_t Size>
const Protocol* find_named(const std::array<Protocol, Size>& protocols, std::string_view name) {
    const auto* found = std::ranges::find_if(
        protocols, [&](const Protocol& known) { return equals_ignoring_case(known.name, name); });
    return found == protocols.end() ? nullptr : found;
}

}  // namespace

const AuthProtocol* find_auth_protocol(std::string_view name) {
    return find_named(kAuthProtocols, name);
}

const PrivProtocol* find_priv_protocol(std::string_view name) {
    return find_named(kPrivProtocols, name);
}

const User* Users::find(Bytes name) const {
    const User* found =
        std::ranges::find_if(*this, [&](const User& user) { return user.name == name; });
    return found == end() ? nullptr : found;
}

bool Users::put(const User& user) {
    if (const User* namesake = find(user.name)) {
        begin()[namesake - begin()] = user;
    } else if (full()) {
        return false;
    } else {
        push_back(user);
    }
    return true;
}

bool Users::remove(Bytes name) {
    if (find(name) == nullptr) return false;
    Users others;
    for (const User& user : *this) {
        if (user.name != name) others.push_back(user);
    }
    *this = others;
    return true;
}

}  // namespace espbench::snmp
