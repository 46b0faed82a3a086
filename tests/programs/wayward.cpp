// A device program whose cases hang, end it, or hold thousands of blocks.
#include <array>
#include <cstdlib>

#include <unistd.h>

#include "core/own_cases.hpp"

void espbench::declare_cases(Catalog& catalog) {
    catalog.add(CaseId("mine.hangs"), Effort::light, [](Bench& /*bench*/) -> Status {
        for (;;) pause();
    });
    catalog.add(CaseId("mine.ends"), Effort::light,
                [](Bench& /*bench*/) -> Status { std::_Exit(EXIT_FAILURE); });
    catalog.add(CaseId("mine.hoards"), Effort::light, [](Bench& bench) {
        const auto hoard = [](std::size_t size) {
            static std::array<void* volatile, 5000> blocks;
            for (void* volatile& block : blocks) block = std::malloc(size);
            for (void* volatile& block : blocks) std::free(block);
            return true;
        };
        return measure_function(bench, hoard, std::size_t{16}, true);
    });
}
