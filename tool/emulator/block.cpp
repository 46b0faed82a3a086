#include "emulator/block.hpp"

#include <algorithm>

namespace espbench::emulator {
namespace {

using results::Event;

constexpr std::uint32_t kLongestBlock = 128;

Instruction instruction_at(const Hart& hart, std::uint32_t address) {
    return decode(hart.word_at(address), address);
}

bool straddles_words(const Hart& hart, std::uint32_t address) {
    return address % 4 == 2 && instruction_at(hart, address).length == 4;
}

void count(const Instruction& instruction, const Instruction& before, results::Counts& counts) {
    const auto count_if = [&](Event event, bool happens) { counts[event] += happens ? 1 : 0; };
    count_if(Event::instructions, true);
    count_if(Event::load_stalls,
             before.is_load() && before.rd != 0 &&
                 (instruction.rs1 == before.rd || instruction.rs2 == before.rd));
    count_if(Event::multiplies, instruction.opcode == Opcode::mul);
    count_if(Event::high_multiplies, instruction.is_in(Opcode::mulh, Opcode::mulhu));
    count_if(Event::divisions, instruction.is_in(Opcode::div, Opcode::remu));
    count_if(Event::jumps, instruction.opcode == Opcode::jump);
    count_if(Event::indirect_jumps, instruction.opcode == Opcode::jump_to_register);
}

}  // namespace

Block::Block(const Hart& hart, std::uint32_t address) : end(address), start(address) {
    Instruction last{.opcode = Opcode::add};
    while (last.opcode < Opcode::if_equal && length < kLongestBlock) {
        const Instruction instruction = instruction_at(hart, end);
        if (instruction.is_system() && length != 0) break;
        if (instruction.is_system()) {
            system = instruction;
        } else {
            steps.push_back(step_for(instruction));
        }
        count(instruction, last, each_run);
        last = instruction;
        end += instruction.length;
        ++length;
    }
    pair_up(steps);
    steps.push_back(last_step());
    first_line = (start - kFlashStart) / FlashCaches::kLineSize;
    end_line = (end - 1 - kFlashStart) / FlashCaches::kLineSize + 1;

    branches_back = last.is_branch() && last.constant < end;
    branches_to_unaligned = last.is_branch() && straddles_words(hart, last.constant);
    if (last.opcode == Opcode::jump && straddles_words(hart, last.constant))
        ++each_run[Event::unaligned_targets];
    // A return's target is known only at its call.
    if (last.is_in(Opcode::jump, Opcode::jump_to_register) && last.rd != 0 &&
        straddles_words(hart, end))
        ++each_run[Event::unaligned_targets];
}

void Block::take_apart(const Hart& hart) {
    for (std::uint32_t address = start; address != end;) {
        const Instruction instruction = instruction_at(hart, address);
        singles.push_back({instruction, address, {step_for(instruction), last_step()}});
        address += instruction.length;
    }
}

results::Counts Visit::counts() const {
    const auto taken = static_cast<double>(tally.taken);
    const auto untaken = static_cast<double>(tally.runs - tally.taken);
    results::Counts all;
    all.add(block->each_run, static_cast<double>(tally.runs));
    all[Event::quotient_bits] = static_cast<double>(tally.quotient_bits);
    all[Event::taken_branches] = taken;
    all[Event::static_mispredictions] = block->branches_back ? untaken : taken;
    all[Event::dynamic_mispredictions] = std::min(taken, untaken);
    if (block->branches_to_unaligned) all[Event::unaligned_targets] += taken;
    FlashCaches::add_to(all, tally.code_misses);
    FlashCaches::add_to(all, tally.data_misses);
    return all;
}

std::uint32_t address_of(const Step* step, const Block& block, const Hart& hart) {
    std::uint32_t address = block.start;
    for (const Step* each = block.steps.data(); each != step; ++each)
        address += instruction_at(hart, address).length;
    return address;
}

}  // namespace espbench::emulator
