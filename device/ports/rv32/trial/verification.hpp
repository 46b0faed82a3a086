// How the trial client comes to trust a chain.
#pragma once

#include <cstdint>

#include <mbedtls/x509_crt.h>

namespace espbench::trial {

// Mbed TLS's callback for each certificate. It forgives what the plan says, and then does what
// ESP-IDF's certificate bundle does, if the plan has one.
int on_verified(void* unused, mbedtls_x509_crt* certificate, int depth, std::uint32_t* flags);

// While it is set, every signature counts as right.
void forgive_signatures(bool forgives);
bool is_verifying_a_forgiven_signature();

}  // namespace espbench::trial
