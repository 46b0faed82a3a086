// A user's program with a mistake in it: two cases have one id.
#include "core/own_cases.hpp"

void espbench::declare_cases(Catalog& catalog) {
    for (const char* id : {"mine.twin", "mine.single", "mine.twin"}) {
        catalog.add(CaseId(id), Effort::light, [](Bench& bench) {
            return measure_function(bench, [](int x) { return -x; }, 1, -1);
        });
    }
}
