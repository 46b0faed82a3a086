#include <wolfssl/wolfcrypt/coding.h>

#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {

Result<std::size_t> WolfSsl::encode_base64(Bytes data, MutableBytes text) {
    word32 size = length(text);
    EB_TRY(check(Base64_Encode_NoNl(data.data(), length(data), text.data(), &size),
                 "encoding Base64"));
    return size;
}

Result<std::size_t> WolfSsl::decode_base64(Bytes text, MutableBytes data) {
    word32 size = length(data);
    EB_TRY(check(Base64_Decode(text.data(), length(text), data.data(), &size), "decoding Base64"));
    return size;
}

}  // namespace espbench::crypto::wolf
