// Clocks, entropy, the console and stored values.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include <sys/time.h>

#include "core/ethernet.hpp"
#include "core/port.hpp"
#include "core/radio.hpp"
#include "core/update_medium.hpp"
#include "ports/rv32/host.hpp"
#include "ports/rv32/machine.hpp"
#include "storage/media.hpp"

namespace espbench::port {
namespace {

using rv32::call_host;
using rv32::Service;

// Checking a certificate's dates takes a few instructions more on some days than on others.
constexpr std::int64_t kRepeatableTime = 1'798'761'600;  // 2027-01-01

Text<255> unsent;

std::int64_t wall_time() {
    if (rv32::how_started().is_repeatable) return kRepeatableTime;
    return call_host(nullptr, {Service::wall_time})->value;
}

}  // namespace

Instant start_timer() {
    return {.ticks = rv32::instructions(), .check = 0, .core = 0};
}

Elapsed read_timer(const Instant& start) {
    return {.value = static_cast<double>(rv32::instructions() - start.ticks), .fallback = nullptr};
}

std::uint64_t uptime_ms() {
    return static_cast<std::uint64_t>(call_host(nullptr, {Service::uptime_ms})->value);
}

void rest() {
    rv32::feed_watchdog();
}

void set_wall_time(std::int64_t /*seconds*/) {}

// A repeatable start has no network (network.cpp), so its numbers never protect anything.
Status entropy(MutableBytes out) {
    if (rv32::how_started().is_repeatable) {
        const rv32::Uncounted uncounted;
        // NOLINTNEXTLINE(concurrency-mt-unsafe): the core has one thread.
        std::ranges::generate(out, [] { return static_cast<std::uint8_t>(std::rand() >> 8); });
        return {};
    }
    EB_TRY(call_host("getting entropy", {Service::entropy}, {}, out));
    return {};
}

std::optional<std::size_t> console_read(MutableBytes buffer, std::uint32_t timeout_ms) {
    rv32::feed_watchdog();
    const auto answer = call_host(
        nullptr, {.service = Service::console_read, .timeout_ms = timeout_ms}, {}, buffer);
    if (!answer) return std::nullopt;
    return static_cast<std::size_t>(answer->size);
}

void console_write(std::string_view text) {
    for (const char character : text) {
        unsent.print(character);
        if (unsent.full() || character == '\n') console_flush();
    }
}

void console_flush() {
    if (unsent.empty()) return;
    static_cast<void>(call_host(nullptr, {Service::console_write}, bytes_of(unsent)));
    unsent.truncate(0);
}

Result<Buffer> load(const char* name) {
    constexpr const char* kStep = "loading a setting";
    const auto size = EB_TRY(call_host(kStep, {Service::load}, bytes_of(name))).value;
    if (size == 0) return Buffer{};
    Buffer value = EB_TRY(Buffer::zeroed(static_cast<std::size_t>(size)));
    EB_TRY(require(EB_TRY(call_host(kStep, {Service::load}, bytes_of(name), value)).value == size,
                   kStep, "another program is changing it"));
    return value;
}

Status store(const char* name, Bytes value) {
    const std::size_t name_size = std::strlen(name) + 1;
    const Buffer data = EB_TRY(Buffer::zeroed(name_size + value.size()));
    std::ranges::copy(bytes_of(name), data.begin());
    std::ranges::copy(value, data.begin() + name_size);
    EB_TRY(call_host("storing a setting", {Service::store}, data));
    return {};
}

storage::Media media() {
    return storage::Media::none;
}

Result<Owned<storage::Folder>> open_folder() {
    return unsupported("the emulated core has no folder");
}

Result<Radio*> radio() {
    return unsupported("the emulated core has no radio: this needs a board");
}

Ethernet* ethernet() {
    return nullptr;
}

Result<Owned<UpdateMedium>> open_update_medium() {
    return unsupported(
        "the emulated core has no flash to time: 'espbench check --download' estimates an update");
}

Result<DeepSleep*> deep_sleep() {
    return unsupported("the emulated core has no deep sleep: this needs a board");
}

}  // namespace espbench::port

extern "C" int gettimeofday(timeval* p, void* /*zone*/) {
    *p = {.tv_sec = espbench::port::wall_time(), .tv_usec = 0};
    return 0;
}

extern "C" std::int64_t mbedtls_ms_time() {
    return static_cast<std::int64_t>(espbench::port::uptime_ms());
}
