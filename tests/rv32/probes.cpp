// An image whose cases have a known cost, or go wrong in a known way. tests/system/rv32_test.cpp
// runs it.
#include <cstdint>

#include "core/network.hpp"
#include "core/own_cases.hpp"

namespace {

using namespace espbench;

// Two instructions a turn.
void spin(std::uint32_t turns) {
    asm volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(turns));
}

[[gnu::noinline]] int descend(int depth) {
    const volatile int here = depth;
    return depth < 0 ? 0 : descend(depth + 1) + here;
}

void add(Catalog& catalog, const char* name, void (*work)()) {
    catalog.add(CaseId("probe.", name), Effort::light, [&](Bench& bench) {
        return bench.measure({.operation = [&]() -> Status {
            work();
            return {};
        }});
    });
}

void probes(Catalog& catalog) {
    add(catalog, "short", [] { spin(1 << 12); });
    add(catalog, "long", [] { spin(1 << 20); });
    // Three calls of this cross the wrap of the counter's low word.
    add(catalog, "wrapping", [] { spin(3U << 28U); });
    add(catalog, "null", [] { asm volatile("lw zero, 4(zero)"); });
    add(catalog, "overflow", [] { descend(0); });
    add(catalog, "hang", [] { asm volatile("1: .rept 64; nop; .endr; j 1b"); });
    catalog.add(CaseId("probe.undeclared-network"), Effort::light, [](Bench&) -> Status {
        EB_TRY(port::open_datagrams({.address = {127, 0, 0, 1}}));
        return {};
    });
    add(catalog, "last", [] { spin(1 << 12); });
}

}  // namespace

void espbench::declare_cases(Catalog& catalog) {
    probes(catalog);
}
