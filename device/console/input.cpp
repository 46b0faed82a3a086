#include "console/input.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "core/port.hpp"

namespace espbench::console {

std::optional<std::uint8_t> Input::next() {
    return next_before(std::numeric_limits<std::uint64_t>::max());
}

std::optional<std::uint8_t> Input::next_before(std::uint64_t deadline_ms) {
    constexpr std::uint32_t kPollMs = 1000;
    while (begin_ == end_) {
        port::console_flush();
        if (port::uptime_ms() >= deadline_ms || !fill(kPollMs)) return std::nullopt;
    }
    return pending_[begin_++];
}

bool Input::take_interrupt() {
    fill(0);
    const std::span waiting = std::span(pending_).first(end_);
    const auto interrupt = std::ranges::find(waiting, kCtrlC);
    if (interrupt == waiting.end()) return false;
    std::shift_left(interrupt, waiting.end(), 1);
    --end_;
    return true;
}

bool Input::discard() {
    bool is_interrupted = false;
    // Bounded, because the line may never fall silent.
    for (int reads = 0; reads < 64; ++reads) {
        is_interrupted = take_interrupt() || is_interrupted;
        if (std::exchange(begin_, end_) == end_) break;
    }
    return is_interrupted;
}

std::optional<std::size_t> Input::fill(std::uint32_t timeout_ms) {
    const std::span waiting = std::span(pending_).first(end_);
    std::shift_left(waiting.begin(), waiting.end(), static_cast<std::ptrdiff_t>(begin_));
    end_ -= std::exchange(begin_, 0);
    if (end_ == pending_.size()) return 0;
    const auto count = port::console_read(std::span(pending_).subspan(end_), timeout_ms);
    end_ += count.value_or(0);
    return count;
}

}  // namespace espbench::console
