#include "emulator/core.hpp"

#include <algorithm>
#include <utility>

namespace espbench::emulator {
namespace {

// From the RISC-V privileged specification.
constexpr std::uint32_t kMstatus = 0x300;
constexpr std::uint32_t kMie = 0x304;
constexpr std::uint32_t kMtvec = 0x305;
constexpr std::uint32_t kMepc = 0x341;
constexpr std::uint32_t kMcause = 0x342;
constexpr std::uint32_t kMtval = 0x343;
constexpr std::uint32_t kTime = 0xc01;
constexpr std::uint32_t kHighWord = 0x80;
constexpr std::uint32_t kInterruptsOn = 1U << 3U;
constexpr std::uint32_t kTimerOn = 1U << 7U;

// As in QEMU with -icount shift=0, where an instruction takes 1 ns and the timer has 10 MHz.
constexpr std::uint64_t kInstructionsPerTick = 100;

// A breakpoint between these two instructions, which do nothing, is a call for semihosting.
constexpr std::uint32_t kBeforeSemihosting = 0x01f0'1013;
constexpr std::uint32_t kAfterSemihosting = 0x4070'5013;

// mcycle, minstret, cycle, time and instret.
bool is_counter(std::uint32_t csr) {
    const std::uint32_t low = csr & ~kHighWord;
    return low == 0xb00 || low == 0xb02 || (low >= 0xc00 && low <= 0xc02);
}

}  // namespace

Core::Core(const Image& image, Observer& observer, Witness* witness)
    : image_(image),
      observer_(observer),
      witness_(witness),
      hart_(image),
      pc_(image.entry),
      block_at_(image.flash.size() / 2) {}

Core::Stop Core::run(std::uint64_t instructions) {
    const std::uint64_t until = hart_.retired + instructions;
    while (hart_.retired < until) {
        if (hart_.retired >= timer_due()) trap(Trap::timer, pc_);
        if (pc_ == 0) return Stop::lost;
        const std::uint64_t pause = std::min(until, timer_due());
        witness_ == nullptr ? run_blocks<false>(pause) : run_blocks<true>(pause);
        const Block* block = std::exchange(stopped_at_, nullptr);
        if (block != nullptr && block->system && run_system(*block, *block->system))
            return Stop::semihosting;
    }
    return Stop::paused;
}

template <bool HasWitness>
void Core::run_blocks(std::uint64_t until) {
    std::uint32_t pc = pc_;
    while (hart_.retired < until) {
        const std::size_t place = (pc - kFlashStart) / 2;
        if (place >= block_at_.size()) [[unlikely]]
            return trap(Trap::bad_jump, pc, pc);
        Block* block = block_at_[place];
        if (block == nullptr) [[unlikely]]
            block = block_at_[place] = translate(pc);
        if (pc == awaited_) [[unlikely]]
            observer_.reached(pc);
        if (block->is_watched) [[unlikely]]
            observer_.entered(image_.function_at(pc));

        Visit* visit = block->latest;
        if (visit->account != account_) visit = visit_for(*block);
        ++visit->tally.runs;
        hart_.tally = &visit->tally;
        hart_.next = block->end;
        hart_.retired += block->length;
        for (std::uint32_t line = block->first_line; line < block->end_line; ++line)
            hart_.caches.fetch_code(line, hart_.retired, visit->tally.code_misses);

        const Step* first = block->steps.data();
        const bool is_shown = HasWitness && is_showing_ && !block->system;
        pc = is_shown ? run_shown(*block) : first->run(hart_, first);
        if (pc != kFaulted) [[likely]]
            continue;
        if (block->system) {
            stopped_at_ = block;
            pc_ = block->end;
            return;
        }
        const auto [cause, operand, step] = hart_.fault;
        return trap(cause, address_of(step, *block, hart_), operand);
    }
    pc_ = pc;
}

std::uint32_t Core::run_shown(Block& block) {
    if (block.singles.empty()) block.take_apart(hart_);
    std::uint32_t next = 0;
    for (const Block::Single& single : block.singles) {
        const std::uint32_t first = hart_.x[single.instruction.rs1];
        const std::uint32_t second = hart_.x[single.instruction.rs2];
        next = single.steps[0].run(hart_, single.steps.data());
        witness_->saw({single.instruction, single.address, first, second, next});
        if (next != kFaulted) continue;
        hart_.fault.step = block.steps.data() + (&single - block.singles.data());
        break;
    }
    return next;
}

Block* Core::translate(std::uint32_t address) {
    Block& block = blocks_.emplace_back(hart_, address);
    block.latest = &no_visit_;
    // It leaves run_blocks() by the way of a fault, which spares every other block a test.
    if (block.system)
        block.steps = {{[](Hart& /*hart*/, const Step* /*step*/) { return kFaulted; }}};
    const std::size_t function = image_.function_at(address);
    if (function == image_.functions.size()) return &block;
    block.is_watched = image_.functions[function].address == address && observer_.watches(function);
    if (observer_.is_outside_flash(function)) block.end_line = block.first_line;
    return &block;
}

// The latest comes first, since most blocks serve few accounts, and in turns.
Visit* Core::visit_for(Block& block) {
    Visit** link = &block.latest;
    while (*link != &no_visit_ && (*link)->account != account_) link = &(*link)->earlier;
    Visit* found = *link;
    if (found == &no_visit_) {
        found = &visits_.emplace_back(Visit{.account = account_, .block = &block});
    } else {
        *link = found->earlier;
    }
    found->earlier = block.latest;
    return block.latest = found;
}

void Core::forget_visits() {
    for (const Visit& visit : visits_) visit.block->latest = &no_visit_;
    visits_.clear();
}

bool Core::run_system(const Block& block, const Instruction& instruction) {
    if (instruction.opcode == Opcode::breakpoint) {
        if (hart_.word_at(block.start - 4) == kBeforeSemihosting &&
            hart_.word_at(block.end) == kAfterSemihosting)
            return true;
        trap(Trap::breakpoint, block.start);
    } else if (instruction.opcode == Opcode::illegal) {
        const std::uint32_t bits = hart_.word_at(block.start);
        trap(Trap::illegal_instruction, block.start,
             instruction.length == 2 ? bits % 0x10000 : bits);
    } else {
        const std::uint32_t old = read_csr(instruction.constant);
        const std::uint32_t operand =
            instruction.has_constant ? instruction.rs1 : hart_.x[instruction.rs1];
        csrs_[instruction.constant] = instruction.opcode == Opcode::csr_write ? operand
                                      : instruction.opcode == Opcode::csr_set ? old | operand
                                                                              : old & ~operand;
        if (instruction.rd != 0) hart_.x[instruction.rd] = old;
    }
    return false;
}

std::uint32_t Core::read_csr(std::uint32_t number) {
    if (!is_counter(number)) return csrs_[number];
    const bool is_time = (number & ~kHighWord) == kTime;
    const std::uint64_t count = hart_.retired / (is_time ? kInstructionsPerTick : 1);
    return static_cast<std::uint32_t>((number & kHighWord) != 0 ? count >> 32U : count);
}

std::uint64_t Core::timer_due() const {
    constexpr std::uint64_t kNever = ~std::uint64_t{0};
    const auto has = [&](std::uint32_t csr, std::uint32_t bit) {
        return csrs_.contains(csr) && (csrs_.at(csr) & bit) != 0;
    };
    if (!has(kMstatus, kInterruptsOn) || !has(kMie, kTimerOn)) return kNever;
    return std::min(hart_.timer_compare, kNever / kInstructionsPerTick) * kInstructionsPerTick;
}

void Core::trap(Trap cause, std::uint32_t address, std::uint32_t operand) {
    csrs_[kMcause] = static_cast<std::uint32_t>(cause);
    csrs_[kMepc] = address;
    csrs_[kMtval] = operand;
    csrs_[kMstatus] &= ~kInterruptsOn;
    const std::uint32_t handler = csrs_[kMtvec] & ~3U;
    pc_ = address == handler ? 0 : handler;
}

}  // namespace espbench::emulator
