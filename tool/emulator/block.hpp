// A run of instructions that is entered at its start and left at its end.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "emulator/hart.hpp"
#include "results/work.hpp"

namespace espbench::emulator {

struct Block;

// What one block has done for one of the recorder's accounts.
struct Visit {
    std::uint32_t account = ~0U;
    Tally tally{};
    Block* block = nullptr;
    Visit* earlier = nullptr;  // Of the same block.

    [[nodiscard]] results::Counts counts() const;
};

struct Block {
    // One instruction, ready to run alone.
    struct Single {
        Instruction instruction;
        std::uint32_t address = 0;
        std::array<Step, 2> steps;
    };

    // `address` is in the flash.
    Block(const Hart& hart, std::uint32_t address);

    // Fills `singles`, which only a witness needs. Not for a system instruction's block.
    void take_apart(const Hart& hart);

    Visit* latest = nullptr;
    std::vector<Step> steps;
    std::uint32_t length = 0;  // In instructions.
    std::uint32_t end = 0;
    std::uint32_t first_line = 0;  // Of the flash cache, with `end_line` one past the last.
    std::uint32_t end_line = 0;
    bool is_watched = false;

    std::uint32_t start = 0;
    std::optional<Instruction> system;  // Such an instruction has a block to itself.
    results::Counts each_run;
    bool branches_back = false;
    bool branches_to_unaligned = false;
    std::vector<Single> singles;
};

// Where the instruction of that step lies.
std::uint32_t address_of(const Step* step, const Block& block, const Hart& hart);

}  // namespace espbench::emulator
