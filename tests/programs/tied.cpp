// A device program whose cases tell where they may run, and how many of the tool's threads share
// it.
#include <filesystem>
#include <string>

#include <sched.h>
#include <unistd.h>

#include "core/own_cases.hpp"

namespace {

using espbench::Bench;

cpu_set_t processors_of(pid_t thread) {
    cpu_set_t processors{};
    sched_getaffinity(thread, sizeof processors, &processors);
    return processors;
}

espbench::Status tell_the_tie(Bench& bench) {
    const cpu_set_t own = processors_of(0);
    int fellows = 0;
    for (const auto& thread :
         std::filesystem::directory_iterator("/proc/" + std::to_string(getppid()) + "/task")) {
        const pid_t id = std::stoi(thread.path().filename());
        const cpu_set_t other = processors_of(id);
        if (CPU_EQUAL(&own, &other) && sched_getscheduler(id) == SCHED_BATCH) ++fellows;
    }
    bench.probe().note("processors", CPU_COUNT(&own));
    bench.probe().note("fellows", fellows);
    return measure_function(bench, [](int x) { return -x; }, 1, -1);
}

}  // namespace

void espbench::declare_cases(Catalog& catalog) {
    const auto body = [](Bench& bench) { return tell_the_tie(bench); };
    catalog.set_needs(Needs::lab);
    catalog.add(CaseId("mine.networked"), Effort::light, body);
    catalog.set_needs(Needs::nothing);
    catalog.add(CaseId("mine.plain"), Effort::light, body);
}
