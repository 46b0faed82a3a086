#include "crypto/libsodium/provider.hpp"
#include "crypto/libsodium/support.hpp"

namespace espbench::crypto::sodium {

Result<std::size_t> Libsodium::encode_base64(Bytes data, MutableBytes text) {
    const std::size_t size = base64_size(data.size());
    // The library would abort.
    EB_TRY(require(size < text.size(), "encoding Base64", "the buffer is too small"));
    sodium_bin2base64(reinterpret_cast<char*>(text.data()), size + 1, data.data(), data.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    return size;
}

Result<std::size_t> Libsodium::decode_base64(Bytes text, MutableBytes data) {
    std::size_t size = 0;
    EB_TRY(check(sodium_base642bin(data.data(), data.size(), text_of(text).data(), text.size(),
                                   nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL),
                 "decoding Base64"));
    return size;
}

}  // namespace espbench::crypto::sodium
