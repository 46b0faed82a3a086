// OpenSSL's objects as owners, and its errors as exceptions.
#pragma once

#include <stdexcept>
#include <string>

#include <openssl/bio.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include "core/owned.hpp"

namespace espbench::lab {

using Bio = FreedBy<BIO, BIO_free>;
using Certificate = FreedBy<X509, X509_free>;
using PrivateKey = FreedBy<EVP_PKEY, EVP_PKEY_free>;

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
