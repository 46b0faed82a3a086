// The library's name, version, and the options that move its figures.
#include <array>

#include "crypto/is_defined.hpp"
#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

#if MBEDTLS_VERSION_MAJOR < 4
#include <mbedtls/ecp.h>
#else
#include <mbedtls/private/ecp.h>
#endif

#define EB_FLAG(name)                                                 \
    BuildOption {                                                     \
        #name, BuildOption::Type::flag, EB_IS_DEFINED(MBEDTLS_##name) \
    }
#define EB_HOOK(name)                                                        \
    BuildOption {                                                            \
        #name, BuildOption::Type::flag, EB_IS_DEFINED(CONFIG_MBEDTLS_##name) \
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
        EB_FLAG(PSA_P256M_DRIVER_ENABLED),
        EB_FLAG(GCM_LARGE_TABLE),
        EB_HOOK(TUNING_P256_VERIFY),
        EB_HOOK(TUNING_P384_VERIFY),
        EB_HOOK(TUNING_RSA_VERIFY),
        EB_HOOK(TUNING_SMALL_PRODUCTS),
        EB_HOOK(TUNING_X25519),
        EB_FLAG(HAVE_TIME_DATE),
        EB_FLAG(SSL_KEEP_PEER_CERTIFICATE),
        EB_NUMBER(SSL_IN_CONTENT_LEN),
        EB_NUMBER(SSL_OUT_CONTENT_LEN),
#if MBEDTLS_VERSION_MAJOR >= 4
        EB_FLAG(PSA_ASSUME_EXCLUSIVE_BUFFERS),
#endif
    };
    return kOptions;
}

}  // namespace espbench::crypto::mbed
