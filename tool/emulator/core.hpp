// An RV32IMC core in machine mode, with as much of QEMU's "virt" board as the rv32 images use. It
// books every instruction to an account that its observer chooses.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "core/owned.hpp"
#include "emulator/block.hpp"

namespace espbench::emulator {

class Observer : public Interface {
public:
    // Each is asked once for a function, which is an index into the image's.
    [[nodiscard]] virtual bool watches(std::size_t function) const = 0;
    [[nodiscard]] virtual bool is_outside_flash(std::size_t function) const = 0;

    // Before a watched function's first instruction.
    virtual void entered(std::size_t function) = 0;
    // Before the instruction at the address that Core::await() was given.
    virtual void reached(std::uint32_t address) = 0;
};

// An instruction that has run, other than a system instruction.
struct Executed {
    const Instruction& instruction;
    std::uint32_t address;
    std::uint32_t first;  // What its two registers held before.
    std::uint32_t second;
    std::uint32_t next;  // Where a branch or a jump went.
};

class Witness : public Interface {
public:
    virtual void saw(const Executed& executed) = 0;
};

class Core {
public:
    enum class Stop : std::uint8_t {
        paused,
        semihosting,  // The guest asks for something, which its first two arguments say.
        lost,         // It has trapped before it had a handler.
    };

    // All must outlive it.
    Core(const Image& image, Observer& observer, Witness* witness = nullptr);

    // Runs about that many instructions at most.
    Stop run(std::uint64_t instructions);

    Hart& hart() { return hart_; }
    void await(std::uint32_t address) { awaited_ = address; }
    // Whether the witness sees the instructions from the next block on, which is far slower.
    void show(bool is_showing) { is_showing_ = is_showing; }

    void book_to(std::uint32_t account) { account_ = account; }
    [[nodiscard]] const std::deque<Visit>& visits() const { return visits_; }
    void forget_visits();

private:
    Block* translate(std::uint32_t address);
    Visit* visit_for(Block& block);
    // A template, so that a core with no witness never asks whether to show.
    template <bool HasWitness>
    void run_blocks(std::uint64_t until);
    std::uint32_t run_shown(Block& block);
    // Returns whether it was a call for semihosting.
    bool run_system(const Block& block, const Instruction& instruction);
    [[nodiscard]] std::uint32_t read_csr(std::uint32_t number);
    [[nodiscard]] std::uint64_t timer_due() const;
    void trap(Trap cause, std::uint32_t address, std::uint32_t operand = 0);

    const Image& image_;
    Observer& observer_;
    Witness* witness_;
    bool is_showing_ = false;
    Hart hart_;
    std::uint32_t pc_;
    std::uint32_t awaited_ = 0;
    std::uint32_t account_ = 0;
    std::vector<Block*> block_at_;  // For each two bytes of the flash.
    std::deque<Block> blocks_;
    std::deque<Visit> visits_;
    Visit no_visit_;
    const Block* stopped_at_ = nullptr;  // One with a system instruction, which is still to be run.
    std::map<std::uint32_t, std::uint32_t> csrs_;
};

}  // namespace espbench::emulator
