#include "console/snmp_default_user.hpp"

#include <array>

#include "core/port.hpp"

namespace espbench::console {
namespace {

constexpr const char* kStoredPasswords = "snmp-passwords";

}  // namespace

snmp::Credentials published_credentials() {
    return {"benchuser", snmp::find_auth_protocol("SHA-256"), "benchAuthPassword",
            snmp::find_priv_protocol("AES"), "benchPrivPassword"};
}

bool is_loopback(const Endpoint& local) {
    return local.address[0] == 127;
}

Result<DefaultUser> DefaultUser::at(const Endpoint& local) {
    DefaultUser user;
    if (is_loopback(local)) return user;
    user.passwords_.print(text_of(EB_TRY(port::load(kStoredPasswords))));
    if (user.passwords_.full()) return user;

    std::array<std::uint8_t, kPasswordSize> random{};
    EB_TRY(port::entropy(random));
    user.passwords_.truncate(0);
    for (const std::uint8_t byte : random) user.passwords_.print(Hex{byte, 2});
    EB_TRY(port::store(kStoredPasswords, bytes_of(user.passwords_)));
    return user;
}

Status DefaultUser::forget_passwords() {
    return port::store(kStoredPasswords, {});
}

snmp::Credentials DefaultUser::credentials() const {
    snmp::Credentials credentials = published_credentials();
    if (passwords_.empty()) return credentials;
    credentials.auth_password = passwords_.view().substr(0, kPasswordSize);
    credentials.priv_password = passwords_.view().substr(kPasswordSize);
    return credentials;
}

Result<snmp::Users> DefaultUser::among(const snmp::Engine& engine,
                                       crypto::Provider& provider) const {
    snmp::Users users = engine.users;
    for (snmp::User& user : users) {
        if (user.is_public && !passwords_.empty())
            user = EB_TRY(snmp::make_user(provider, credentials(), engine.id));
    }
    return users;
}

}  // namespace espbench::console
