#pragma once

#include <mbedtls/ssl.h>

#include "crypto/tls.hpp"

namespace espbench::crypto::mbed {

class SessionStore : public TlsSessionStore {
public:
    virtual void serve(mbedtls_ssl_config* config) = 0;
};

}  // namespace espbench::crypto::mbed
