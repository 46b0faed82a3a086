// What every part of the Mbed TLS adapter needs.
#pragma once

#include <cstddef>

#include <mbedtls/bignum.h>
#include <mbedtls/build_info.h>
#include <mbedtls/md.h>
#include <mbedtls/pk.h>
#include <mbedtls/x509_crt.h>

#include "core/result.hpp"
#include "crypto/algorithms.hpp"

namespace espbench::crypto::mbed {

// Owns a C context by value, so that it adds nothing to the heap figures. It cannot move, because
// other contexts may point at it.
template <class T, auto Init, auto Free>
class Context {
public:
    Context() { Init(&context_); }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { Free(&context_); }

    operator T*() { return &context_; }
    T* operator->() { return &context_; }
    T& operator*() { return context_; }

private:
    T context_;
};

using Mpi = Context<mbedtls_mpi, mbedtls_mpi_init, mbedtls_mpi_free>;
using PkContext = Context<mbedtls_pk_context, mbedtls_pk_init, mbedtls_pk_free>;
using Certificates = Context<mbedtls_x509_crt, mbedtls_x509_crt_init, mbedtls_x509_crt_free>;

// The library's code in words. What the build or the chip lacks is "unsupported".
Error translate(int code, const char* step);

inline Status check(int code, const char* step) {
    if (code == 0) return {};
    return translate(code, step);
}

inline constexpr Error kCompiledOut = unsupported("the algorithm is compiled out of Mbed TLS");

mbedtls_md_type_t md_type(Hash hash);
Result<const mbedtls_md_info_t*> md_info(Hash hash);

// The generator behind keys, padding and blinding, with the signature that the library expects.
// It is a CTR_DRBG seeded by the port, as in esp-tls.
int random_bytes(void* unused, unsigned char* out, std::size_t size);

// Why a chain was refused, from the flags of its verification.
const char* explain_verification(std::uint32_t flags);

}  // namespace espbench::crypto::mbed
