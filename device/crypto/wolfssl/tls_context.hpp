#pragma once

#include <wolfssl/ssl.h>

#include "core/owned.hpp"
#include "crypto/tls.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {

// A client's parameters and credentials.
class TlsContext {
public:
    Status set_up(const TlsOptions& options);
    WOLFSSL_CTX* get() { return context_.get(); }

private:
    Status pin_parameters(const TlsOptions& options);
    Status load_certificates(const TlsOptions& options);
    Status keep_psk(const TlsOptions& options);
    static unsigned give_psk(WOLFSSL* ssl, const char* hint, char* identity, unsigned identity_room,
                             unsigned char* key, unsigned key_room);

    Buffer psk_;
    Buffer psk_identity_;  // With a terminator.
    FreedBy<WOLFSSL_CTX, wolfSSL_CTX_free> context_;
};

}  // namespace espbench::crypto::wolf
