#include <array>

#include "crypto/libsodium/provider.hpp"
#include "crypto/mbedtls/provider.hpp"
#include "crypto/provider.hpp"
#include "crypto/wolfssl/provider.hpp"

namespace espbench::crypto {
namespace {

template <class Library>
Provider* the() {
    static Library library;
    return &library;
}

}  // namespace

std::span<Provider* const> providers() {
    static const auto all = std::to_array({
        the<mbed::MbedTls>(),
#if defined(ESPBENCH_WITH_WOLFSSL)
        the<wolf::WolfSsl>(),
#endif
#if defined(ESPBENCH_WITH_LIBSODIUM)
        the<sodium::Libsodium>(),
#endif
    });
    return all;
}

}  // namespace espbench::crypto
