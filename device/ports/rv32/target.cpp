// What the rv32 port says of itself. It is compiled once for each set of settings.
#include <picolibc.h>

#include "core/port.hpp"
#include "core/text.hpp"
#include "ports/rv32/machine.hpp"

namespace espbench::port {

const Target& target() {
    static const Text<8> build(Hex{rv32::build_number(), 8});
    static const Target description{.name = "rv32",
                                    .evidence = Evidence::emulated,
                                    .processor = "RV32IMC, the ESP32-C3's instruction set",
                                    .sdk = "picolibc " _PICOLIBC_VERSION,
                                    .optimization = ESPBENCH_OPTIMIZATION,
                                    .profile = ESPBENCH_PROFILE,
                                    .build = build,
                                    .accelerators = kNoAccelerators,
                                    .options = {},
                                    .unit = Unit::instructions,
                                    .exact_clock = true,
                                    .patience_s = 120,
                                    .restart = rv32::restart};
    return description;
}

}  // namespace espbench::port
