// The library's start, its name and version, and the options that move its figures.
#include <array>

#include <wolfssl/ssl.h>
#include <wolfssl/version.h>

#include "crypto/is_defined.hpp"
#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {

// Should this fail, a TLS context tries again, and reports it.
WolfSsl::WolfSsl() {
    wolfSSL_Init();
}

std::string_view WolfSsl::name() const {
    return "wolfssl";
}

std::string_view WolfSsl::version() const {
    return LIBWOLFSSL_VERSION_STRING;
}

std::span<const BuildOption> WolfSsl::options() const {
    constexpr auto kFlag = BuildOption::Type::flag;
    static constexpr auto kOptions = std::to_array<BuildOption>({
        {"WOLFSSL_HARDWARE_AES", kFlag, EB_IS_DEFINED(ESPBENCH_WOLFSSL_HARDWARE_AES)},
        {"WOLFSSL_HARDWARE_SHA", kFlag, EB_IS_DEFINED(ESPBENCH_WOLFSSL_HARDWARE_SHA)},
        {"WOLFSSL_HARDWARE_MPI", kFlag, EB_IS_DEFINED(ESPBENCH_WOLFSSL_HARDWARE_MPI)},
        {"WOLFSSL_CURVE25519_SMALL", kFlag, EB_IS_DEFINED(CURVE25519_SMALL)},
        {"WOLFSSL_SP_ECC", kFlag, EB_IS_DEFINED(WOLFSSL_HAVE_SP_ECC)},
        {"WOLFSSL_GCM_TABLE_4BIT", kFlag, EB_IS_DEFINED(GCM_TABLE_4BIT)},
    });
    return kOptions;
}

}  // namespace espbench::crypto::wolf
