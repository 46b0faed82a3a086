#include "suites/harness.hpp"

#include <utility>

#include "core/bench.hpp"

namespace espbench::suites {

void harness_cases(Catalog& catalog) {
    catalog.add(CaseId("harness.empty"), Effort::light, [](Bench& bench) {
        bool called = false;
        return bench.measure({
            .operation = [&]() -> Status {
                called = true;
                return {};
            },
            .check =
                [&] { return require(std::exchange(called, false), kChecking, "no call came"); },
        });
    });
}

}  // namespace espbench::suites
