#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace espbench::console {

inline constexpr std::uint8_t kCtrlC = 0x03;

// The console's incoming bytes. What is typed ahead during a run is kept for the next prompt.
class Input {
public:
    // Waits for a byte. Nothing means that input has ended.
    std::optional<std::uint8_t> next();
    // The same, but it also gives nothing once port::uptime_ms() has reached the deadline.
    std::optional<std::uint8_t> next_before(std::uint64_t deadline_ms);
    // Whether Ctrl-C has been pressed, without waiting. Each press counts once.
    bool take_interrupt();
    // Drops all that has arrived so far. Returns whether Ctrl-C was among it.
    bool discard();

private:
    std::optional<std::size_t> fill(std::uint32_t timeout_ms);

    std::array<std::uint8_t, 256> pending_{};
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
};

}  // namespace espbench::console
