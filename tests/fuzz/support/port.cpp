// A machine that is new for each input, so that one input repeats a finding. It has no network and
// no files, so whatever address or name an input spells, nothing outside the process is touched.
#include "core/port.hpp"

#include <map>

#include "core/ethernet.hpp"
#include "core/network.hpp"
#include "core/pattern.hpp"
#include "core/radio.hpp"
#include "core/update_medium.hpp"
#include "fuzz/support/fuzz.hpp"

namespace espbench {
namespace {

constexpr Error kAbsent = unsupported("a fuzzer's machine has none");

struct Machine {
    fuzz::Terminal terminal;
    std::map<std::string, std::string> storage;
    std::uint64_t ticks = 0;
} machine;

}  // namespace

fuzz::Terminal& fuzz::terminal() {
    return machine.terminal;
}

namespace port {

const Target& target() {
    static constexpr Target kTarget{.name = "fuzzer",
                                    .evidence = Evidence::emulated,
                                    .processor = {},
                                    .sdk = {},
                                    .optimization = {},
                                    .build = {},
                                    .accelerators = kNoAccelerators,
                                    .options = {},
                                    .unit = Unit::instructions,
                                    .exact_clock = true};
    return kTarget;
}

Instant start_timer() {
    return {.ticks = machine.ticks++, .check = 0, .core = 0};
}

Elapsed read_timer(const Instant& start) {
    return {.value = static_cast<double>(machine.ticks - start.ticks), .fallback = nullptr};
}

std::uint64_t uptime_ms() {
    return machine.ticks;
}

void rest() {}

void set_wall_time(std::int64_t /*seconds*/) {}

Status entropy(MutableBytes out) {
    fill_with_pattern(out, Pattern::key);
    return {};
}

// A key comes only when the console waits for one, so none is dropped during a measurement.
std::optional<std::size_t> console_read(MutableBytes buffer, std::uint32_t timeout_ms) {
    if (timeout_ms == 0) return 0;
    if (machine.terminal.keys.empty()) return std::nullopt;
    buffer[0] = fuzz::take_choice(machine.terminal.keys);
    return 1;
}

void console_write(std::string_view text) {
    machine.terminal.screen += text;
}

void console_flush() {}

Result<Buffer> load(const char* name) {
    return Buffer::copy_of(bytes_of(machine.storage[name]));
}

Status store(const char* name, Bytes value) {
    machine.storage[name] = text_of(value);
    return {};
}

void* allocate(std::size_t size, Region /*region*/) {
    return std::malloc(size);
}

void watch_heap(HeapMeter* /*meter*/) {}

std::uint32_t refused_allocations() {
    return 0;
}

std::optional<std::size_t> free_heap() {
    return std::nullopt;
}

std::size_t stack_room() {
    return 256;
}

Result<Endpoint> join_network() {
    return kAbsent;
}

Result<Endpoint> resolve(const char* /*host*/, std::uint16_t /*port*/) {
    return kAbsent;
}

Result<Owned<Stream>> connect(const Endpoint& /*peer*/, std::uint32_t /*timeout_ms*/) {
    return kAbsent;
}

Result<Owned<DatagramSocket>> open_datagrams(const Endpoint& /*local*/) {
    return kAbsent;
}

Result<Owned<Task>> start_task(const char* /*name*/, std::size_t /*stack_bytes*/,
                               void (* /*function*/)(void*), void* /*argument*/) {
    return kAbsent;
}

Ethernet* ethernet() {
    return nullptr;
}

Result<Flash*> scratch_flash() {
    return kAbsent;
}

Result<Owned<UpdateMedium>> open_update_medium() {
    return kAbsent;
}

Result<Radio*> radio() {
    return kAbsent;
}

}  // namespace port
}  // namespace espbench

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    espbench::machine = {};
    espbench::fuzz::check(espbench::text_of({data, size}));
    return 0;
}
