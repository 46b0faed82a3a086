// What Mbed TLS 4 has made private, and PSA has no call for.
#include "crypto/mbedtls/psa/support.hpp"

namespace espbench::crypto::mbed {

Result<Owned<Mac>> MbedTls::poly1305() {
    return kDropped;
}

Result<Owned<Generator>> MbedTls::ctr_drbg(Bytes /*seed*/) {
    return kDropped;
}

Result<Owned<Calculation>> MbedTls::multiplication(Bytes /*left*/, Bytes /*right*/) {
    return kDropped;
}

Result<Owned<Calculation>> MbedTls::exponentiation(Bytes /*base*/, Bytes /*exponent*/,
                                                   Bytes /*odd_modulus*/) {
    return kDropped;
}

}  // namespace espbench::crypto::mbed
