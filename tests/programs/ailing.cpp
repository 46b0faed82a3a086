// A device program with the faults that only a soak finds.
#include <cstdlib>
#include <optional>

#include "core/own_cases.hpp"
#include "core/settings.hpp"

void espbench::declare_cases(Catalog& catalog) {
    const auto measure = [](Bench& bench, int expected) {
        return measure_function(bench, [](int x) { return -x; }, 1, expected);
    };
    catalog.add(CaseId("mine.sound"), Effort::light,
                [&](Bench& bench) { return measure(bench, -1); });
    catalog.add(CaseId("mine.leaky"), Effort::light, [&](Bench& bench) {
        // Each block holds the one before, so that a leak checker has no complaint.
        static void* blocks = nullptr;
        auto* block = static_cast<void**>(std::malloc(4096));
        *block = std::exchange(blocks, block);
        return measure(bench, -1);
    });
    catalog.add(CaseId("mine.flaky"), Effort::light, [&](Bench& bench) {
        // As with a peer that was silent, the fault is remembered until the tool greets anew.
        static int rounds = 0;
        static std::optional<std::uint32_t> failed_in;
        if (++rounds == 2) failed_in = settings::contact_round();
        return measure(bench, failed_in == settings::contact_round() ? 0 : -1);
    });
}
