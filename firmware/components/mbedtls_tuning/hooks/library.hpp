// The parts of Mbed TLS 3.6 and 4 that the hooks use. Each hook has the name of the function that
// it replaces, and hooks.cmake gives that function a second name, mbedtls_stock_….
#pragma once

#if !defined(MBEDTLS_ALLOW_PRIVATE_ACCESS)
#define MBEDTLS_ALLOW_PRIVATE_ACCESS
#endif
#if !defined(MBEDTLS_DECLARE_PRIVATE_IDENTIFIERS)
#define MBEDTLS_DECLARE_PRIVATE_IDENTIFIERS
#endif

#include <memory>

#include <mbedtls/build_info.h>
#include <mbedtls/platform.h>
#include <mbedtls/platform_util.h>

#if MBEDTLS_VERSION_MAJOR == 3 && MBEDTLS_VERSION_MINOR == 6
#include <mbedtls/ecdsa.h>
#include <mbedtls/rsa.h>
#elif MBEDTLS_VERSION_MAJOR == 4 && MBEDTLS_VERSION_MINOR <= 1
#include <mbedtls/private/ecdsa.h>
#include <mbedtls/private/rsa.h>
#else
#error "mbedtls_tuning knows Mbed TLS 3.6, 4.0 and 4.1, and this is another."
#endif

#include "../arithmetic/words.hpp"
#include "sdkconfig.h"

namespace mbedtls_tuning {

// What is large lies on Mbed TLS's heap, as its own numbers do. A stack that is enough for Mbed
// TLS, as the main task's is for TLS 1.2, must not overflow once this component is added. It is
// null if memory is short, and Mbed TLS then takes over.
inline auto allocate_scratch(std::size_t words) {
    const auto release = [](Word* block) { mbedtls_free(block); };
    return std::unique_ptr<Word, decltype(release)>(
        static_cast<Word*>(mbedtls_calloc(words, sizeof(Word))), release);
}

// Whether the caller wants the work in slices, which only Mbed TLS's own code can give.
inline bool is_sliced([[maybe_unused]] const void* restart_context) {
#if defined(MBEDTLS_ECP_RESTARTABLE)
    return restart_context != nullptr && mbedtls_ecp_restart_is_enabled() != 0;
#else
    return false;
#endif
}

}  // namespace mbedtls_tuning
