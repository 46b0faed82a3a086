#include <mbedtls/base64.h>

#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {

Result<std::size_t> MbedTls::encode_base64(Bytes data, MutableBytes text) {
    std::size_t size = 0;
    EB_TRY(check(mbedtls_base64_encode(text.data(), text.size(), &size, data.data(), data.size()),
                 "encoding Base64"));
    return size;
}

Result<std::size_t> MbedTls::decode_base64(Bytes text, MutableBytes data) {
    std::size_t size = 0;
    EB_TRY(check(mbedtls_base64_decode(data.data(), data.size(), &size, text.data(), text.size()),
                 "decoding Base64"));
    return size;
}

}  // namespace espbench::crypto::mbed
