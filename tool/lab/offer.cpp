#include "lab/offer.hpp"

#include <fmt/format.h>

#include "lab/openssl.hpp"

namespace espbench::lab {

bool Offer::apply_to(SSL_CTX* context) const {
    const auto list = [](const auto& names) { return fmt::to_string(fmt::join(names, ":")); };
    // What is strong enough is for Mbed TLS to say, and not for this PC's policy.
    SSL_CTX_set_security_level(context, 0);
    const bool has_tls12 = SSL_CTX_set_cipher_list(context, list(tls12_suites).c_str()) == 1;
    const bool has_tls13 = !tls13_suites.empty() && !groups.empty();
    ERR_clear_error();
    checked(SSL_CTX_set_ciphersuites(context, list(tls13_suites).c_str()));
    if (!groups.empty()) checked(SSL_CTX_set1_groups_list(context, list(groups).c_str()));
    checked(SSL_CTX_set_min_proto_version(context, has_tls12 ? TLS1_2_VERSION : TLS1_3_VERSION));
    checked(SSL_CTX_set_max_proto_version(context, has_tls13 ? TLS1_3_VERSION : TLS1_2_VERSION));
    return has_tls12 || has_tls13;
}

std::vector<std::string> Offer::known_tls12_suites() const {
    const FreedBy<SSL_CTX, SSL_CTX_free> context(checked(SSL_CTX_new(TLS_method())));
    std::vector<std::string> known = tls12_suites;
    std::erase_if(known, [&](const std::string& suite) {
        return SSL_CTX_set_cipher_list(context.get(), suite.c_str()) != 1;
    });
    ERR_clear_error();
    return known;
}

}  // namespace espbench::lab
