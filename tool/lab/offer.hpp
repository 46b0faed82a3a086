// The TLS parameters that one side accepts, best first, by OpenSSL's names.
#pragma once

#include <string>
#include <vector>

#include <openssl/ssl.h>

namespace espbench::lab {

// A version with no suite is not offered.
struct Offer {
    std::vector<std::string> tls12_suites{};
    std::vector<std::string> tls13_suites{};
    std::vector<std::string> groups{};

    // Names that this OpenSSL does not know are passed over. Returns whether anything is left.
    bool apply_to(SSL_CTX* context) const;
    [[nodiscard]] std::vector<std::string> known_tls12_suites() const;
};

}  // namespace espbench::lab
