#include "emulator/recorder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace espbench::emulator {
namespace {

using results::Job;
using results::Kind;
using results::Work;

constexpr std::uint32_t kHeapAlignment = 8;

void raise_to(std::uint32_t& most, std::int64_t value) {
    if (value > most) most = static_cast<std::uint32_t>(value);
}

}  // namespace

Recorder::Recorder(const Image& image)
    : image_(image), core_(image, *this), block_sizes_(kRamSize / kHeapAlignment) {
    for (const Function& function : image.functions) hooks_.push_back(hook_for(function));
    Recorder::restart();
}

Recorder::Hook Recorder::hook_for(const Function& function) {
    // Symbols by their start, which leaves the parameters' types open.
    constexpr auto kRoles = std::to_array<std::pair<std::string_view, Role>>({
        {"_ZN8espbench5Probe5beginE", Role::begins},
        {"_ZN8espbench5Probe5phaseE", Role::enters_phase},
        {"_ZN8espbench5Probe5enterE", Role::enters_phase},
        {"_ZN8espbench5Probe3endE", Role::ends},
        {"_ZN8espbench4port11start_timerE", Role::uncounted},
        {"_ZN8espbench4port10read_timerE", Role::uncounted},
        {"_ZN8espbench4rv329call_hostE", Role::uncounted},
        {"_ZN8espbench4port7entropyE", Role::entropy},
        {"__wrap_malloc", Role::allocates},
        {"__wrap_calloc", Role::allocates_array},
        {"__wrap_realloc", Role::reallocates},
        {"__wrap_free", Role::frees},
    });
    if (function.is_a_part) return {};
    if (const Describe describe = describer_of(function.symbol)) return {Role::job, describe};
    for (const auto& [start, role] : kRoles) {
        if (function.symbol.starts_with(start)) return {role};
    }
    return {};
}

bool Recorder::watches(std::size_t function) const {
    return hooks_[function].role != Role::none;
}

// A chip has the C library's string functions and GCC's helpers in its ROM, and its allocator in
// RAM. What only stands in for the PC is on no chip at all.
bool Recorder::is_outside_flash(std::size_t function) const {
    const std::string& symbol = image_.functions[function].symbol;
    constexpr std::array kStarts{"__", "sys_semihost", "_ZN8espbench4rv32"};
    constexpr std::array kNames{"malloc",  "calloc",      "realloc",    "free",    "cfree",
                                "rand",    "random",      "memchr",     "memcmp",  "memcpy",
                                "memmove", "memset",      "strcasecmp", "strcat",  "strchr",
                                "strcmp",  "strcpy",      "strcspn",    "strdup",  "strlcpy",
                                "strlen",  "strncasecmp", "strncmp",    "strncpy", "strnlen",
                                "strrchr", "strspn",      "strstr",     "strtol",  "strtoul"};
    constexpr std::array kStartsInFlash{"__wrap_mbedtls", "__redis", "__d_vf", "__dtoa", "__ato"};
    const auto starts_it = [&](const char* start) { return symbol.starts_with(start); };
    if (std::ranges::any_of(kStartsInFlash, starts_it)) return false;
    return hooks_[function].role == Role::uncounted || std::ranges::count(kNames, symbol) != 0 ||
           std::ranges::any_of(kStarts, starts_it);
}

void Recorder::restart() {
    is_in_operation_ = false;
    frames_ = {{.is_counted = false}};
    accounts_ = {{}};
    first_.reset();
    latest_.reset();
    caches_at_end_.reset();
    core_.hart().caches.empty();
    core_.forget_visits();
    follow_top_frame();
}

void Recorder::entered(std::size_t function) {
    const auto [role, describe] = hooks_[function];
    if (role >= Role::allocates) return use_heap(role);
    if (role == Role::begins) return begin();
    if (!is_in_operation_ || !frames_.back().is_counted) return;
    if (role == Role::enters_phase) return enter_phase();
    if (role == Role::ends) return end();
    if (role == Role::job) {
        if (const auto call = describe(core_.hart(), frames_.back().job)) push(*call);
        return;
    }
    if (role == Role::entropy) {
        Work& work = accounts_[account_for({.kind = Kind::entropy})];
        ++work.calls;
        work.units += core_.hart().argument(2);
    }
    push_uncounted();
}

// A function that ends in a jump to another shares that one's return.
void Recorder::reached(std::uint32_t address) {
    const Hart& hart = core_.hart();
    while (frames_.back().return_address == address &&
           frames_.back().stack == hart.x[Hart::kStackPointer]) {
        settle();
        const Frame frame = frames_.back();
        frames_.pop_back();
        std::uint32_t* size = frame.allocation ? size_of_block(hart.argument(0)) : nullptr;
        if (size != nullptr && frame.allocation) {
            *size = *frame.allocation;
            heap_level_ += *size;
            raise_to(accounts_[frame.account].heap_largest, *size);
        }
        follow_top_frame();
    }
}

void Recorder::begin() {
    is_in_operation_ = true;
    awaits_peer_ = false;
    bytes_in_burst_ = 0;
    heap_level_ = 0;
    accounts_ = {{}};
    account_numbers_.clear();
    phase_.clear();
    accounts_of_phase_ = &account_numbers_[phase_];
    Hart& hart = core_.hart();
    // Operations follow each other as in an application, with no harness between them.
    if (caches_at_end_) hart.caches = *caches_at_end_;
    hart.lowest_stack = hart.x[Hart::kStackPointer];
    frames_ = {{.stack = hart.lowest_stack, .account = account_for({})}};
    core_.forget_visits();
    follow_top_frame();
}

void Recorder::enter_phase() {
    constexpr std::uint32_t kLongestName = 64;
    const Hart& hart = core_.hart();
    const auto name = hart.readable(hart.argument(2), std::min(hart.argument(1), kLongestName));
    settle();
    phase_.assign(name.begin(), name.end());
    accounts_of_phase_ = &account_numbers_[phase_];
    for (Frame& frame : frames_) frame.account = account_for(frame.job);
    follow_top_frame();
}

void Recorder::end() {
    settle();
    std::map<std::pair<std::uint32_t, std::size_t>, results::FunctionWork> by_function;
    for (const Visit& visit : core_.visits()) {
        if (visit.account == 0) continue;
        auto& own = by_function[{visit.account, image_.function_at(visit.block->start)}];
        own.counts.add(visit.counts());
        FlashCaches::add_to(own.code_misses, visit.tally.code_misses);
    }
    for (auto& [place, own] : by_function) {
        const auto [account, index] = place;
        const bool is_named = index < image_.functions.size();
        own.name = is_named ? plain_name(image_.functions[index].symbol) : "(unnamed)";
        own.bytes = is_named ? image_.functions[index].size : 0;
        accounts_[account].counts.add(own.counts);
        accounts_[account].functions.push_back(std::move(own));
    }
    latest_ = {{accounts_.begin() + 1, accounts_.end()}};
    raise_to(latest_->heap_kept, heap_level_);
    if (!first_) first_ = latest_;
    caches_at_end_ = core_.hart().caches;

    is_in_operation_ = false;
    frames_ = {{.is_counted = false}};
    follow_top_frame();
}

void Recorder::push(const JobCall& call) {
    settle();
    Hart& hart = core_.hart();
    const std::uint32_t account = account_for(call.job);
    Work& work = accounts_[account];
    work.calls += call.calls;
    work.units += call.units;
    if (has_driver(call.job.kind))
        hart.caches.fetch_driver(call.job.kind, hart.retired, work.counts);
    frames_.push_back({hart.x[Hart::kReturnAddress], hart.x[Hart::kStackPointer], call.job, account,
                       true, heap_level_});
    follow_top_frame();
}

void Recorder::push_uncounted(std::optional<std::uint32_t> allocation) {
    const Hart& hart = core_.hart();
    frames_.push_back({hart.x[Hart::kReturnAddress], hart.x[Hart::kStackPointer],
                       frames_.back().job, frames_.back().account, false, heap_level_, allocation});
    follow_top_frame();
}

// Outside an operation too, for the size of a block that one will free.
void Recorder::use_heap(Role role) {
    if (frames_.back().allocation) return;  // The C library's calloc() calls malloc().
    const Hart& hart = core_.hart();
    const std::uint32_t first = hart.argument(0);
    const std::uint32_t second = hart.argument(1);
    std::uint32_t* freed = role >= Role::reallocates ? size_of_block(first) : nullptr;
    if (freed != nullptr) heap_level_ -= std::exchange(*freed, 0);
    if (role != Role::frees || freed != nullptr)
        ++accounts_[frames_.back().account].counts[results::Event::heap_calls];
    push_uncounted(role == Role::allocates         ? first
                   : role == Role::allocates_array ? first * second
                   : role == Role::reallocates     ? second
                                                   : std::optional<std::uint32_t>());
}

std::uint32_t* Recorder::size_of_block(std::uint32_t address) {
    const std::uint32_t offset = address - kRamStart;
    return offset < kRamSize ? &block_sizes_[offset / kHeapAlignment] : nullptr;
}

void Recorder::note_traffic(Kind kind, std::size_t bytes, bool is_datagram) {
    constexpr std::size_t kSegmentSize = 1440;
    constexpr std::size_t kSegmentsInWindow = 4;
    if (!is_in_operation_) return;
    const bool is_read = kind == Kind::read;
    const bool has_waited = std::exchange(awaits_peer_, !is_read) && is_read;
    bytes_in_burst_ = bytes + (is_read && !has_waited ? bytes_in_burst_ : 0);
    const auto segments = static_cast<std::uint16_t>(
        is_datagram ? 0 : std::min(bytes_in_burst_ / kSegmentSize + 1, kSegmentsInWindow));

    if (is_read) ++accounts_[account_for({.kind = kind})].calls;
    Work& work = accounts_[account_for({is_read ? Kind::receive : kind, {segments}})];
    work.calls += !is_read || has_waited ? 1 : 0;
    work.units += static_cast<double>(bytes);
    raise_to(work.heap_peak, heap_level_);
    // While a chip waits, the code of TCP/IP and Wi-Fi takes the cache.
    if (has_waited) core_.hart().caches.empty();
}

std::uint32_t Recorder::account_for(const Job& job) {
    const auto [place, is_new] =
        accounts_of_phase_->try_emplace(job, static_cast<std::uint32_t>(accounts_.size()));
    if (is_new) accounts_.push_back({.phase = phase_, .job = job});
    return place->second;
}

// Gives the running job the stack that has been used since the last time.
void Recorder::settle() {
    Hart& hart = core_.hart();
    raise_to(accounts_[frames_.back().account].stack,
             std::int64_t{frames_.front().stack} - hart.lowest_stack);
    hart.lowest_stack = hart.x[Hart::kStackPointer];
}

// The table that a power holds in software is not the heap of the jobs that it calls, since they
// also run where an accelerator needs no table.
void Recorder::follow_top_frame() {
    std::int64_t level = heap_level_;
    for (auto each = frames_.begin(); each + 1 < frames_.end(); ++each) {
        const bool is_power = each->job.kind == Kind::power || each->job.kind == Kind::public_power;
        if (!is_power || !each[1].is_counted) continue;
        raise_to(accounts_[each->account].heap_peak, level);
        level -= each[1].heap_at_start - each->heap_at_start;
    }
    const Frame& frame = frames_.back();
    raise_to(accounts_[frame.account].heap_peak, level);
    core_.hart().caches.set_replaced(has_driver(frame.job.kind));
    core_.book_to(frame.is_counted ? frame.account : 0);
    core_.await(frame.return_address);
}

}  // namespace espbench::emulator
