// What every part of the wolfSSL adapter needs.
#pragma once

#include <cstddef>

#include <wolfssl/wolfcrypt/random.h>
#include <wolfssl/wolfcrypt/types.h>

#include "core/bytes.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"
#include "crypto/algorithms.hpp"
#include "crypto/context.hpp"

namespace espbench::crypto::wolf {

// It fails only for a null pointer.
template <class T, auto Init>
void initialize(T* object) {
    Init(object, nullptr, INVALID_DEVID);
}

template <class T, auto Init, auto Free>
using Object = Context<T, initialize<T, Init>, Free>;

inline word32 length(Bytes bytes) {
    return static_cast<word32>(bytes.size());
}

inline int signed_length(Bytes bytes) {
    return static_cast<int>(bytes.size());
}

// The library's code in words. What the build lacks is "unsupported".
Error translate(int code, const char* step);

// For wolfCrypt's calls, whose errors are negative.
inline Status check(int code, const char* step) {
    if (code >= 0) return {};
    return translate(code, step);
}

// For those that otherwise return a size.
inline Result<std::size_t> check_size(int code, const char* step) {
    EB_TRY(check(code, step));
    return static_cast<std::size_t>(code);
}

// For the TLS layer's calls, where 0 is a failure too.
inline Status check_success(int code, const char* step) {
    if (code > 0) return {};
    return translate(code, step);
}

// For the calls that give their verdict on a signature apart from their code.
inline Status require_valid(int is_valid) {
    return require(is_valid == 1, "verifying", "the signature is wrong");
}

wc_HashType hash_type(Hash hash);

// The generator behind keys, padding and blinding: wolfCrypt's Hash_DRBG, seeded by the port.
Result<WC_RNG*> generator();

}  // namespace espbench::crypto::wolf
