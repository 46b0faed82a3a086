#include <array>

#include "crypto/mbedtls/provider.hpp"
#include "crypto/provider.hpp"

namespace espbench::crypto {

std::span<Provider* const> providers() {
    static mbed::MbedTls mbedtls;
    static const std::array<Provider*, 1> all{&mbedtls};
    return all;
}

}  // namespace espbench::crypto
