// The port switches the AES unit on and off around each call.
#include <wolfssl/wolfcrypt/settings.h>

#if defined(ESPBENCH_WOLFSSL_HARDWARE_AES)
#include <aes/esp_aes.h>

#include "held_unit.hpp"

namespace {
espbench::wolfssl_locks::HeldUnit<esp_aes_acquire_hardware, esp_aes_release_hardware> unit;
}

extern "C" void espbench_aes_on(int /*module*/) {
    unit.take();
}

extern "C" void espbench_aes_off(int /*module*/) {
    unit.give_back();
}
#endif
