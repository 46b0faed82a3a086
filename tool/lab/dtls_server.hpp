// The lab's DTLS 1.2 server, apart from its socket. It counts the messages of Pattern::message that
// each client delivers, and answers "?N" with "N COUNT".
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <openssl/ssl.h>

#include "lab/openssl.hpp"

namespace espbench::lab {

using DtlsContext = FreedBy<SSL_CTX, SSL_CTX_free>;

class DtlsServer {
public:
    explicit DtlsServer(DtlsContext context);

    // Returns the datagrams that answer this one. `client` is the sender's address and port.
    std::vector<std::string> receive(std::string_view datagram, const std::string& client);

private:
    struct Association {
        FreedBy<SSL, SSL_free> ssl;
        std::vector<std::string> last_flight{};
        std::uint64_t intact = 0;
        std::chrono::steady_clock::time_point heard{};
    };

    Association& associate(const std::string& client);
    // Returns whether the association goes on.
    static bool converse(Association& association);

    DtlsContext context_;
    std::map<std::string, Association> associations_;
};

}  // namespace espbench::lab
