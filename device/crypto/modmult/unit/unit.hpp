// The RSA unit's modular product. The build chooses between a chip's driver and a stand-in.
#pragma once

#include <string_view>

#include "core/result.hpp"
#include "crypto/modmult/curves/moduli.hpp"

namespace espbench::crypto::modmult {

// What does the products. The tool knows these words (tool/results/modmult.hpp).
std::string_view unit_name();

// "Unsupported", with the reason, where nothing below may be called.
Status check_unit();

// The tool's core knows these by their plain symbols (tool/emulator/jobs.cpp).
extern "C" {
// Takes the unit's lock, powers it, and loads the modulus. A task must not take it twice.
void espbench_modmult_take(const Modulus& modulus);
void espbench_modmult_give_back();
// The modulus is the one that was loaded. The factors and the product are below it.
void espbench_modmult_multiply(Number& product, const Number& left, const Number& right,
                               const Modulus& modulus);
}

}  // namespace espbench::crypto::modmult
