// The library's name, version, and the options that move its figures.
#include <array>

#include <mbedtls/ecp.h>
#include <mbedtls/ssl.h>

#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

// A macro that is not defined expands to its own name.
#define EB_SPELLING(macro) #macro
#define EB_EXPANSION(macro) EB_SPELLING(macro)
#define EB_FLAG(name)                                                          \
    BuildOption {                                                              \
        #name, BuildOption::Type::flag,                                        \
            std::string_view(EB_EXPANSION(MBEDTLS_##name)) != "MBEDTLS_" #name \
    }
#define EB_NUMBER(name)                                  \
    BuildOption {                                        \
        #name, BuildOption::Type::number, MBEDTLS_##name \
    }

namespace espbench::crypto::mbed {

std::string_view MbedTls::name() const {
    return "mbedtls";
}

std::string_view MbedTls::version() const {
    return MBEDTLS_VERSION_STRING;
}

std::span<const BuildOption> MbedTls::options() const {
    static constexpr std::array kOptions{
        BuildOption{"ECP_FIXED_POINT_OPTIM", BuildOption::Type::flag,
                    MBEDTLS_ECP_FIXED_POINT_OPTIM},
        EB_FLAG(ECP_NIST_OPTIM),
        EB_FLAG(ECP_RESTARTABLE),
        EB_NUMBER(ECP_WINDOW_SIZE),
        EB_NUMBER(MPI_WINDOW_SIZE),
        EB_FLAG(ECDSA_DETERMINISTIC),
        EB_FLAG(ECDH_VARIANT_EVEREST_ENABLED),
        EB_FLAG(PSA_P256M_DRIVER_ENABLED),
        EB_FLAG(GCM_LARGE_TABLE),
        EB_FLAG(HAVE_TIME_DATE),
        EB_FLAG(SSL_KEEP_PEER_CERTIFICATE),
        EB_NUMBER(SSL_IN_CONTENT_LEN),
        EB_NUMBER(SSL_OUT_CONTENT_LEN),
    };
    return kOptions;
}

}  // namespace espbench::crypto::mbed
