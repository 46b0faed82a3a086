#pragma once

#include <mbedtls/bignum.h>

#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {

using Mpi = Context<mbedtls_mpi, mbedtls_mpi_init, mbedtls_mpi_free>;

}  // namespace espbench::crypto::mbed
