#include <sched.h>

#include "support/os.hpp"

namespace espbench::os {
namespace {

constexpr pid_t kThisThread = 0;

struct Scheduling {
    cpu_set_t processors{};
    int policy = SCHED_OTHER;
};

Scheduling own_scheduling() {
    Scheduling own{.policy = sched_getscheduler(kThisThread)};
    sched_getaffinity(kThisThread, sizeof own.processors, &own.processors);
    return own;
}

// Any other policy is the user's choice, and a priority of 0 would not suit it.
bool is_ordinary(int policy) {
    return policy == SCHED_OTHER || policy == SCHED_BATCH;
}

void apply(const Scheduling& scheduling, pid_t thread) {
    sched_setaffinity(thread, sizeof scheduling.processors, &scheduling.processors);
    const sched_param no_priority{};
    if (is_ordinary(scheduling.policy)) sched_setscheduler(thread, scheduling.policy, &no_priority);
}

}  // namespace

std::optional<int> present_processor() {
    const int processor = sched_getcpu();
    return processor < 0 ? std::nullopt : std::optional(processor);
}

struct ProcessorTie::Saved {
    Scheduling scheduling = own_scheduling();
};

ProcessorTie::ProcessorTie(std::optional<int> processor) {
    if (!processor) return;
    saved_ = std::make_unique<Saved>();
    const int policy = saved_->scheduling.policy;
    Scheduling tied{.policy = is_ordinary(policy) ? SCHED_BATCH : policy};
    CPU_SET(static_cast<std::size_t>(*processor), &tied.processors);
    apply(tied, kThisThread);
}

ProcessorTie::~ProcessorTie() {
    if (saved_) apply(saved_->scheduling, kThisThread);
}

void ChildProcess::share_tie() const {
    apply(own_scheduling(), id_);
}

}  // namespace espbench::os
