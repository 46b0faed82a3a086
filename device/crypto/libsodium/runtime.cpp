// The library's name and version, and the two calls that it makes on a system. These replace its
// own, so no sodium_init() is needed: that only chooses among a PC's instructions, and opens the
// system's entropy.
#include <cstdlib>

#include "core/port.hpp"
#include "crypto/libsodium/provider.hpp"
#include "crypto/libsodium/support.hpp"

namespace espbench::crypto::sodium {

std::string_view Libsodium::name() const {
    return "libsodium";
}

std::string_view Libsodium::version() const {
    return SODIUM_VERSION_STRING;
}

}  // namespace espbench::crypto::sodium

void sodium_misuse() {
    std::abort();
}

// It has no way to report a failure, and must not return without randomness.
void randombytes_buf(void* const buf, const std::size_t size) {
    if (!espbench::port::entropy({static_cast<std::uint8_t*>(buf), size})) sodium_misuse();
}
