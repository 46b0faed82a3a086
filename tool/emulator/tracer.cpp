#include "emulator/tracer.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "core/bytes.hpp"

namespace espbench::emulator {
namespace {

constexpr std::size_t kSignsInStretch = 4096;
constexpr std::size_t kDeepestCalls = 4096;
constexpr std::uint32_t kLongestSecretName = 63;

// rv32.ld gives the program only the start of the RAM.
constexpr std::uint32_t kSecretsStart = kRamStart + kRamSize - kRoomForSecrets;
// A copy is aligned as its original is, since memcpy() and its like branch on that.
constexpr std::uint32_t kKeptAlignment = 16;

constexpr std::uint64_t joined(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32U | low;
}

// One to one in each argument, so a lone difference is never lost.
constexpr void mix_into(std::uint64_t& digest, std::uint64_t value) {
    digest = ((digest ^ value) + 1) * 0x9e37'79b9'7f4a'7c15U;
    digest ^= digest >> 29U;
}

bool only_copies(const Instruction& instruction) {
    if (instruction.opcode != Opcode::add) return false;
    return instruction.rs1 == 0 ||
           (instruction.has_constant ? instruction.constant : instruction.rs2) == 0;
}

}  // namespace

Tracer::Tracer(const Image& image)
    : image_(image), core_(image, *this, this), tested_(image.flash.size() / 2) {
    for (const Function& function : image.functions) hooks_.push_back(hook_for(function));
}

Tracer::Hook Tracer::hook_for(const Function& function) {
    constexpr auto kHooks = std::to_array<std::pair<std::string_view, Hook>>({
        {"_ZN8espbench11trace_hooks12offer_secretE", Hook::secret},
        {"_ZN8espbench11trace_hooks14call_operationE", Hook::operation},
        // These read the count of instructions, which the set-up and the console have moved.
        {"_ZN8espbench5Probe5phaseE", Hook::unseen},
        {"_ZN8espbench5Probe5enterE", Hook::unseen},
        {"_ZN8espbench4port7entropyE", Hook::entropy},
        {"__wrap_malloc", Hook::heap},
        {"__wrap_calloc", Hook::heap_with_two},
        {"__wrap_realloc", Hook::heap_with_two},
        {"__wrap_free", Hook::heap},
    });
    for (const auto& [start, hook] : kHooks) {
        if (!function.is_a_part && function.symbol.starts_with(start)) return hook;
    }
    return Hook::none;
}

bool Tracer::watches(std::size_t function) const {
    return hooks_[function] != Hook::none;
}

void Tracer::begin(std::optional<TraceRequest> request) {
    request_ = std::move(request);
    trace_ = {};
    room_used_ = 0;
    heap_ = 0;
    has_parted_ = false;
    std::ranges::fill(tested_, Tests{});
}

Trace Tracer::finish() {
    restart();
    for (std::uint32_t place = 0; place < tested_.size(); ++place) {
        if (tested_[place].all != 0) trace_.tested[kFlashStart + 2 * place] = tested_[place];
    }
    return std::exchange(trace_, {});
}

// The trace stays, since the operation may have crashed.
void Tracer::restart() {
    trace_.has_crashed |= !returns_.empty();
    end_stretch();
    returns_.clear();
    steer_core();
}

void Tracer::entered(std::size_t function) {
    const Hart& hart = core_.hart();
    const Hook hook = hooks_[function];
    if (hook == Hook::secret) return take_secret(hart.argument(0));
    if (hook == Hook::heap || hook == Hook::heap_with_two) {
        if (trace_.secrets.empty() || !returns_.empty()) return;
        const std::uint32_t second = hook == Hook::heap_with_two ? hart.argument(1) : 0;
        return mix_into(heap_, joined(hart.argument(0), second));
    }
    if (returns_.size() != (hook == Hook::operation ? 0U : 1U)) return;
    // Its span follows the address of its result.
    if (hook == Hook::entropy)
        add(Sign::Kind::address, image_.functions[function].address,
            joined(hart.argument(1), hart.argument(2)));
    returns_.push_back({hart.x[Hart::kReturnAddress], hart.x[Hart::kStackPointer]});
    if (hook == Hook::operation) {
        callers_.clear();
        add(Sign::Kind::heap, 0, heap_);
    } else if (!callers_.empty() && callers_.back() + 1 == returns_.back().address) {
        callers_.pop_back();  // Its return will not be seen.
    }
    steer_core();
}

void Tracer::reached(std::uint32_t address) {
    while (!returns_.empty() && returns_.back().address == address &&
           returns_.back().stack == core_.hart().x[Hart::kStackPointer])
        returns_.pop_back();
    if (returns_.empty()) end_stretch();
    steer_core();
}

void Tracer::steer_core() {
    core_.await(returns_.empty() ? 0 : returns_.back().address);
    core_.show(returns_.size() == 1 && !has_parted_);
}

// The hook returns its second argument, so the case goes on with the copy.
void Tracer::take_secret(std::uint32_t name_address) {
    Hart& hart = core_.hart();
    const Bytes whole = hart.readable(hart.argument(1), hart.argument(2));
    const std::uint32_t start = room_used_ + hart.argument(1) % kKeptAlignment;
    if (trace_.secrets.size() == kMostSecrets || start + whole.size() > kRoomForSecrets) {
        trace_.has_left_secrets_out = true;
        return;
    }
    const std::uint32_t offset = hart.argument(3) - hart.argument(1);
    const bool is_inside = offset <= whole.size() && hart.argument(4) <= whole.size() - offset;
    const Bytes part = is_inside ? whole.subspan(offset, hart.argument(4)) : Bytes();

    Secret& secret = trace_.secrets.emplace_back("", std::string(text_of(part)));
    while (secret.name.size() < kLongestSecretName) {
        const Bytes letter = hart.readable(name_address++, 1);
        if (letter.empty() || letter[0] == 0) break;
        secret.name += text_of(letter);
    }
    if (!request_) return;

    const auto size = static_cast<std::uint32_t>(whole.size());
    const MutableBytes copy = hart.writable(kSecretsStart + start, size);
    std::ranges::copy(whole, copy.begin());
    const auto& other = request_->substitute;
    if (other && other->secret + 1 == trace_.secrets.size() && is_inside &&
        other->value.size() == part.size())
        std::ranges::copy(bytes_of(other->value), copy.subspan(offset).begin());
    hart.x[Hart::kFirstArgument + 1] = kSecretsStart + start;
    room_used_ = (start + size + kKeptAlignment) / kKeptAlignment * kKeptAlignment;
}

void Tracer::saw(const Executed& executed) {
    const auto& [instruction, address, first, second, next] = executed;
    if (instruction.opcode < Opcode::load_byte) {
        if (!only_copies(instruction)) mix_into(trace_.operands, joined(first, second));
        if (instruction.is_in(Opcode::div, Opcode::remu))
            add(Sign::Kind::division, address, joined(first, second));
    } else if (instruction.opcode <= Opcode::store_word) {
        add(Sign::Kind::address, address, first + instruction.constant);
    } else if (instruction.is_branch()) {
        mix_into(trace_.operands, joined(first, second));
        const std::size_t place = (address - kFlashStart) / 2;
        if (place < tested_.size()) {
            mix_into(tested_[place].all, joined(first, second));
            ++tested_[place].runs;
            if (first == second) mix_into(tested_[place].matched, first);
        }
        add(Sign::Kind::branch, address, next);
    } else {
        if (instruction.opcode == Opcode::jump_to_register) add(Sign::Kind::branch, address, next);
        follow_calls(executed);
    }
}

// A call's last byte stands for its caller, since the address after it may be another function's.
void Tracer::follow_calls(const Executed& jump) {
    if (jump.instruction.rd == Hart::kReturnAddress && callers_.size() < kDeepestCalls) {
        callers_.push_back(jump.address + jump.instruction.length - 1);
    } else if (!callers_.empty() && callers_.back() + 1 == jump.next) {
        callers_.pop_back();
    }
}

void Tracer::add(Sign::Kind kind, std::uint32_t instruction, std::uint64_t detail) {
    if (has_parted_) return;
    stretch_.push_back({kind, instruction, callers_.empty() ? 0 : callers_.back(), detail});
    if (stretch_.size() == kSignsInStretch) end_stretch();
}

void Tracer::end_stretch() {
    if (stretch_.empty()) return;
    std::uint64_t digest = 0;
    for (const Sign& sign : stretch_) {
        mix_into(digest, sign.instruction);
        mix_into(digest, sign.detail);
    }
    const std::size_t index = trace_.stretches.size();
    trace_.stretches.push_back(digest);
    std::swap(trace_.last_stretch, stretch_);
    stretch_.clear();
    if (!request_ || request_->rival.empty()) return;
    has_parted_ = index >= request_->rival.size() || request_->rival[index] != digest;
    steer_core();
}

}  // namespace espbench::emulator
