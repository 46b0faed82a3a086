// The emulated core: its instruction counter, watchdog, traps and restart.
#pragma once

#include <cstdint>

#include "core/target.hpp"

namespace espbench::rv32 {

// Instructions retired outside any Uncounted scope.
std::uint64_t instructions();

// Keeps its scope out of instructions(). Scopes do not nest.
class Uncounted {
public:
    Uncounted();
    Uncounted(const Uncounted&) = delete;
    Uncounted& operator=(const Uncounted&) = delete;
    ~Uncounted();

private:
    std::uint64_t start_;
};

void feed_watchdog();

[[noreturn]] void restart(FreshStart how);
// What the latest restart() asked for.
FreshStart how_started();

// The number that names this build.
std::uint32_t build_number();

}  // namespace espbench::rv32
