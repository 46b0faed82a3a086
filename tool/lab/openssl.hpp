// OpenSSL's objects as owners, and its errors as exceptions.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <openssl/bio.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

namespace espbench::lab {

template <auto Release>
struct Releaser {
    void operator()(auto* object) const { Release(object); }
};

template <class T, auto Release>
using Handle = std::unique_ptr<T, Releaser<Release>>;

using Bio = Handle<BIO, BIO_free>;
using Certificate = Handle<X509, X509_free>;
using PrivateKey = Handle<EVP_PKEY, EVP_PKEY_free>;

// Passes on a pointer that is not null, or a status that is not 0.
template <class T>
T checked(T outcome) {
    if (outcome) return outcome;
    const char* reason = ERR_reason_error_string(ERR_peek_last_error());
    ERR_clear_error();
    throw std::runtime_error(std::string("OpenSSL: ") +
                             (reason != nullptr ? reason : "an unnamed error"));
}

}  // namespace espbench::lab
