// On the C3 and the C6 the port switches the MPI unit on and never off. So the unit is also given
// back when an operation ends.
#include <wolfssl/wolfcrypt/settings.h>

#if defined(ESPBENCH_WOLFSSL_HARDWARE_MPI)
#include <wolfssl/wolfcrypt/tfm.h>

#include "held_unit.hpp"

// From bignum_impl.h, which is not written for C++.
extern "C" void esp_mpi_enable_hardware_hw_op();
extern "C" void esp_mpi_disable_hardware_hw_op();

namespace {

espbench::wolfssl_locks::HeldUnit<esp_mpi_enable_hardware_hw_op, esp_mpi_disable_hardware_hw_op>
    unit;
unsigned depth = 0;  // One operation can call another.

template <class... Numbers>
int then_give_back(int (*operation)(Numbers...), Numbers... numbers) {
    ++depth;
    const int code = operation(numbers...);
    if (--depth == 0) unit.give_back();
    return code;
}

}  // namespace

extern "C" {

void espbench_mp_on(int /*module*/) {
    unit.take();
}

void espbench_mp_off(int /*module*/) {
    unit.give_back();
}

int __real_esp_mp_mul(fp_int* x, fp_int* y, fp_int* product);
int __wrap_esp_mp_mul(fp_int* x, fp_int* y, fp_int* product) {
    return then_give_back(__real_esp_mp_mul, x, y, product);
}

int __real_esp_mp_mulmod(fp_int* x, fp_int* y, fp_int* modulus, fp_int* product);
int __wrap_esp_mp_mulmod(fp_int* x, fp_int* y, fp_int* modulus, fp_int* product) {
    return then_give_back(__real_esp_mp_mulmod, x, y, modulus, product);
}

int __real_esp_mp_exptmod(fp_int* base, fp_int* exponent, fp_int* modulus, fp_int* power);
int __wrap_esp_mp_exptmod(fp_int* base, fp_int* exponent, fp_int* modulus, fp_int* power) {
    return then_give_back(__real_esp_mp_exptmod, base, exponent, modulus, power);
}

}  // extern "C"
#endif
