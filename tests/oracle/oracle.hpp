// What the programs that ask OpenSSL for answers share.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#include "core/pattern.hpp"
#include "suites/crypto/answers.hpp"

namespace espbench::oracle {

using Data = std::vector<std::uint8_t>;

template <class T>
T must(T outcome) {
    if (outcome) return outcome;
    ERR_print_errors_fp(stderr);
    std::abort();
}

template <class T>
auto own(T* object, void (*release)(T*)) {
    return std::unique_ptr<T, void (*)(T*)>(must(object), release);
}

inline int length(Bytes bytes) {
    return static_cast<int>(bytes.size());
}

inline Data pattern(std::size_t size, Pattern which = Pattern::message) {
    Data data(size);
    fill_with_pattern(data, which);
    return data;
}

inline void print(const std::string& id, std::initializer_list<Bytes> parts) {
    std::uint64_t hash = suites::fingerprint({});
    for (const Bytes part : parts) hash = suites::fingerprint(part, hash);
    fmt::print("{{\"{}\", {:#018x}U}},\n", id, hash);
}

// OpenSSL's parameters point at mutable memory even where it only reads.
inline OSSL_PARAM bytes_parameter(const char* name, Bytes value) {
    return OSSL_PARAM_construct_octet_string(name, const_cast<std::uint8_t*>(value.data()),
                                             value.size());
}

inline OSSL_PARAM text_parameter(const char* name, const char* value) {
    return OSSL_PARAM_construct_utf8_string(name, const_cast<char*>(value), 0);
}

// With the algorithm's own parameters, which end in OSSL_PARAM_END.
inline Data sign(EVP_PKEY* key, Bytes message, const OSSL_PARAM* parameters = nullptr) {
    const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    must(EVP_DigestSignInit_ex(context.get(), nullptr, nullptr, nullptr, nullptr, key, parameters));
    Data signature(static_cast<std::size_t>(EVP_PKEY_get_size(key)));
    std::size_t size = signature.size();
    must(EVP_DigestSign(context.get(), signature.data(), &size, message.data(), message.size()));
    return signature;
}

inline Data raw_public_key(EVP_PKEY* key) {
    std::size_t size = 0;
    must(EVP_PKEY_get_raw_public_key(key, nullptr, &size));
    Data raw(size);
    must(EVP_PKEY_get_raw_public_key(key, raw.data(), &size));
    return raw;
}

// The secret that a private value shares with its own public value.
inline Data x25519_with_itself(Bytes private_value) {
    const auto key = own(EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr,
                                                      private_value.data(), private_value.size()),
                         EVP_PKEY_free);
    const auto context = own(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
    Data shared(32);
    std::size_t size = shared.size();
    must(EVP_PKEY_derive_init(context.get()) > 0 &&
         EVP_PKEY_derive_set_peer(context.get(), key.get()) > 0);
    must(EVP_PKEY_derive(context.get(), shared.data(), &size) > 0);
    return shared;
}

void print_ed25519_and_recipes();

}  // namespace espbench::oracle
