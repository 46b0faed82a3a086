// Clocks, entropy and threads.
#include <cerrno>
#include <chrono>
#include <thread>

#include <sys/random.h>

#include "core/network.hpp"
#include "core/port.hpp"

namespace espbench::port {
namespace {

std::uint64_t now_ns() {
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<std::uint64_t>(now.count());
}

class Thread final : public Task {
public:
    Thread(void (*function)(void*), void* argument) : thread_(function, argument) {}

private:
    std::jthread thread_;
};

}  // namespace

Instant start_timer() {
    return {.ticks = now_ns(), .check = 0, .core = 0};
}

Elapsed read_timer(const Instant& start) {
    return {.value = static_cast<double>(now_ns() - start.ticks), .fallback = nullptr};
}

std::uint64_t uptime_ms() {
    return now_ns() / 1'000'000;
}

void rest() {}

void set_wall_time(std::int64_t /*seconds*/) {}

Status entropy(MutableBytes out) {
    while (!out.empty()) {
        const ssize_t count = getrandom(out.data(), out.size(), 0);
        if (count < 0 && errno != EINTR) return failure("getrandom", "no entropy", errno);
        if (count > 0) out = out.subspan(static_cast<std::size_t>(count));
    }
    return {};
}

// On a PC, servers listen on loopback unless they are told otherwise.
Result<Endpoint> join_network() {
    return Endpoint{.address = {127, 0, 0, 1}};
}

Result<Owned<Task>> start_task(const char* /*name*/, std::size_t /*stack_bytes*/,
                               void (*function)(void*), void* argument) {
    return make_owned<Thread>(function, argument);
}

}  // namespace espbench::port
