#pragma once

#include <array>
#include <cstdint>

#include <mbedtls/ssl.h>

#include "crypto/mbedtls/support.hpp"
#include "crypto/tls.hpp"

namespace espbench::crypto::mbed {

// A configuration, and all that it points at.
class TlsConfig {
public:
    Status set_up(const TlsOptions& options);
    mbedtls_ssl_config* get() { return config_; }

private:
    Status pin_parameters(const TlsOptions& options);
    Status load_credentials(const TlsOptions& options);

    Certificates trusted_;
    Certificates own_chain_;
    PkContext own_key_;
    std::array<int, 2> suites_{};  // Each list ends in a zero.
    std::array<std::uint16_t, 3> groups_{};
    Context<mbedtls_ssl_config, mbedtls_ssl_config_init, mbedtls_ssl_config_free> config_;
};

}  // namespace espbench::crypto::mbed
