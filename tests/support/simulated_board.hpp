// The Linux port behind a pseudo-terminal, with the faults of a real board and its cable.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <thread>

#include "link/channel.hpp"
#include "support/process.hpp"
#include "support/pseudo_terminal.hpp"

namespace espbench::test {

struct Faults {
    unsigned one_bad_byte_in = 0;  // Each way. Half are lost, and half changed.
    bool chatters = false;         // Log lines, at any point of the output.
    // Each strikes once, when the case with that id is asked for.
    std::string panics_at{};
    bool panics_again = false;                     // After that, at the next upload.
    std::string unplugged_at{};                    // For a second, and it loses its power.
    std::string dies_at{};                         // For good.
    std::string hangs_at{};                        // Until reset().
    const std::atomic<bool>* is_halted = nullptr;  // While this is true it says nothing.
};

class SimulatedBoard {
public:
    explicit SimulatedBoard(Faults faults = {});

    [[nodiscard]] std::string port() const { return folder_ / "tty"; }
    [[nodiscard]] unsigned bad_bytes() const { return bad_bytes_; }
    [[nodiscard]] std::uint64_t bytes_carried() const { return bytes_carried_; }
    void reset() { is_hung_ = false; }

private:
    void relay(const std::stop_token& stop, std::unique_ptr<PseudoTerminal> terminal);
    std::string damage(std::string_view bytes);

    Faults faults_;
    TemporaryFolder folder_;
    std::mt19937 random_{1};
    std::atomic<unsigned> bad_bytes_ = 0;
    std::atomic<std::uint64_t> bytes_carried_ = 0;
    std::atomic<bool> is_hung_ = false;
    std::jthread thread_;
};

}  // namespace espbench::test
