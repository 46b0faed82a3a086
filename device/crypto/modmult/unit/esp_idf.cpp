// The unit of a chip, as its manual's "Large Number Modular Multiplication" has it. The mode, M and
// M' outlast a product, so they are written once. tool/model/accelerators.cpp counts these
// accesses.
#include <cstdlib>

#include <sdkconfig.h>

#include "crypto/modmult/unit/unit.hpp"

#if CONFIG_MBEDTLS_HARDWARE_MPI
#include <hal/mpi_ll.h>

// They take ESP-IDF's lock and power the unit. Their bignum_impl.h is not written for C++.
extern "C" void esp_mpi_enable_hardware_hw_op();
extern "C" void esp_mpi_disable_hardware_hw_op();
#endif

namespace espbench::crypto::modmult {

std::string_view unit_name() {
    return "(RSA unit)";
}

#if CONFIG_MBEDTLS_HARDWARE_MPI
namespace {

void run(mpi_op_t operation) {
    mpi_ll_start_op(operation);
    while (mpi_ll_get_int_status()) {  // It is true while the unit works.
    }
    mpi_ll_clear_interrupt();
}

#if CONFIG_IDF_TARGET_ESP32
// Its shortest operands have 512 bits, and its bus needs ESP-IDF's way round two errata.
constexpr std::size_t kMode = 0;

void write(mpi_param_t block, const Number& number) {
    mpi_ll_write_to_mem_block(block, 0, number.data(), kWords, 2 * kWords);
}

// A start gives one Montgomery product of X and Z.
void multiply(Number& product, const Number& left, const Number& right, const Modulus& modulus) {
    write(MPI_PARAM_X, left);
    write(MPI_PARAM_Z, modulus.wide_r_bar);
    run(MPI_MULT);
    write(MPI_PARAM_X, right);
    run(MPI_MULT);
    mpi_ll_read_from_mem_block(product.data(), kWords, kWords);
}
#else
constexpr std::size_t kMode = kWords - 1;

volatile std::uint32_t* words_of(mpi_param_t block) {
    return reinterpret_cast<volatile std::uint32_t*>(MPI_BLOCK_BASES[block]);
}

[[gnu::always_inline]] inline void write(mpi_param_t block, const Number& number) {
    volatile std::uint32_t* words = words_of(block);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWords; ++i) words[i] = number[i];
}

void multiply(Number& product, const Number& left, const Number& right, const Modulus& modulus) {
    write(MPI_PARAM_X, left);
    write(MPI_PARAM_Y, right);
    write(MPI_PARAM_Z, modulus.r_bar);
    run(MPI_MODMULT);
    const volatile std::uint32_t* words = words_of(MPI_PARAM_Z);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWords; ++i) product[i] = words[i];
}
#endif

}  // namespace

Status check_unit() {
    return {};
}

void espbench_modmult_take(const Modulus& modulus) {
    esp_mpi_enable_hardware_hw_op();
    mpi_ll_clear_interrupt();
    mpi_ll_set_mode(kMode);
    mpi_ll_write_m_prime(modulus.m_prime);
    write(MPI_PARAM_M, modulus.value);
}

void espbench_modmult_give_back() {
    esp_mpi_disable_hardware_hw_op();
}

void espbench_modmult_multiply(Number& product, const Number& left, const Number& right,
                               const Modulus& modulus) {
    multiply(product, left, right, modulus);
}
#else
Status check_unit() {
#if CONFIG_SOC_MPI_SUPPORTED
    return unsupported("the RSA unit is off, and needs CONFIG_MBEDTLS_HARDWARE_MPI=y");
#else
    return unsupported("this chip has no RSA unit");
#endif
}

void espbench_modmult_take(const Modulus& /*modulus*/) {
    std::abort();
}

void espbench_modmult_give_back() {}

void espbench_modmult_multiply(Number& /*product*/, const Number& /*left*/, const Number& /*right*/,
                               const Modulus& /*modulus*/) {}
#endif

}  // namespace espbench::crypto::modmult
