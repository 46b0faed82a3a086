#include "results/cases.hpp"

#include <algorithm>

namespace espbench::results::cases {

const std::vector<Traits>& of_a_logger() {
    static const std::vector<Traits> cases = [] {
        std::vector all{deriving_the_wpa2_key(), handshake("tls12", "rsa2048", "unverified"),
                        associating("wpa2-psk"), associating("wpa2-psk-stored-key")};
        for (const char* cipher : {"aes128-gcm", "aes128-ccm", "chacha20-poly1305"})
            all.push_back(sealing(cipher, 1024));
        for (const char* version : {"tls12", "tls13"}) {
            for (const char* key : {"rsa2048", "p256"}) {
                all.push_back(handshake(version, key, "full"));
                all.push_back(handshake(version, key, "client-cert"));
            }
            for (const char* group : {"x25519", "p256"})
                all.push_back(handshake(version, "", "full", group));
            all.push_back(handshake(version, "rsa2048", "resumed"));
            all.push_back(saving_a_session(version));
        }
        for (const char* mode : {"new", "resumed", "keepalive"})
            all.push_back(posting_a_reading("tls", mode));
        for (const char* mode : {"new", "keepalive"}) all.push_back(posting_a_reading("tcp", mode));
        for (const char* mode : {"full", "resumed"})
            all.push_back({.role = Role::wake, .mode = mode});
        return all;
    }();
    return cases;
}

bool is_a_loggers(const Traits& traits) {
    return std::ranges::count(of_a_logger(), traits) != 0;
}

}  // namespace espbench::results::cases
