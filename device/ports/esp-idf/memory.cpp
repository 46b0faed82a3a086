// The heap and stack probes. The heap's hooks see every task, so a figure includes what the
// network stack and the drivers allocate on an operation's behalf.
#include <algorithm>
#include <atomic>

#include <esp_attr.h>
#include <esp_heap_caps.h>
#include <esp_idf_version.h>
#include <esp_memory_utils.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#include <sdkconfig.h>

#include "core/port.hpp"

#if !CONFIG_HEAP_USE_HOOKS
#error "espbench measures the heap through its hooks: set CONFIG_HEAP_USE_HOOKS=y"
#endif

namespace {

constexpr std::uint32_t kInternal = MALLOC_CAP_INTERNAL | MALLOC_CAP_8BIT;

espbench::HeapMeter* volatile heap_meter = nullptr;
portMUX_TYPE meter_lock = portMUX_INITIALIZER_UNLOCKED;

[[gnu::noinline]] void note_allocation(void* block, std::size_t size) {
    const auto region =
        esp_ptr_external_ram(block) ? espbench::Region::external : espbench::Region::internal;
    portENTER_CRITICAL_SAFE(&meter_lock);
    if (heap_meter != nullptr) heap_meter->allocated(block, size, region);
    portEXIT_CRITICAL_SAFE(&meter_lock);
}

[[gnu::noinline]] void note_release(void* block) {
    portENTER_CRITICAL_SAFE(&meter_lock);
    if (heap_meter != nullptr) heap_meter->released(block);
    portEXIT_CRITICAL_SAFE(&meter_lock);
}

}  // namespace

// While an operation is timed, each hook costs one test. Their declarations place them in IRAM.
extern "C" void esp_heap_trace_alloc_hook(void* block, std::size_t size, std::uint32_t /*caps*/) {
    if (heap_meter != nullptr) note_allocation(block, size);
}

extern "C" void esp_heap_trace_free_hook(void* block) {
    if (heap_meter != nullptr) note_release(block);
}

// When a block moves within one heap, ESP-IDF reports the new block but not the old one's release.
extern "C" void* __real_realloc(void* block, std::size_t size);
extern "C" IRAM_ATTR void* __wrap_realloc(void* block, std::size_t size) {
    void* resized = __real_realloc(block, size);
    if (resized != nullptr && resized != block) esp_heap_trace_free_hook(block);
    return resized;
}

namespace espbench::port {

// Aligned to the longest cache line, or where a buffer happens to lie would decide whether DMA can
// use it or must go through a copy.
void* allocate(std::size_t size, Region region) {
    constexpr std::size_t kAlignment = 128;
    return heap_caps_aligned_alloc(kAlignment, std::max<std::size_t>(size, 1),
                                   region == Region::external ? MALLOC_CAP_SPIRAM : kInternal);
}

void watch_heap(HeapMeter* meter) {
    portENTER_CRITICAL(&meter_lock);
    heap_meter = meter;
    portEXIT_CRITICAL(&meter_lock);
}

std::uint32_t refused_allocations() {
    static std::atomic<std::uint32_t> refusals = 0;
    heap_caps_register_failed_alloc_callback(
        [](std::size_t, std::uint32_t, const char*) { ++refusals; });
    return refusals;
}

std::optional<std::size_t> free_heap() {
    return heap_caps_get_free_size(kInternal);
}

std::size_t stack_room() {
    // Leaves the overflow guard alone, and room for an interrupt while the stack is being painted.
    constexpr std::ptrdiff_t kMargin = 1536;
    const auto* here = static_cast<const std::uint8_t*>(__builtin_frame_address(0));
#if ESP_IDF_VERSION_MAJOR < 6
    const std::uint8_t* limit = pxTaskGetStackStart(nullptr);
#else
    const auto* limit = reinterpret_cast<const std::uint8_t*>(xTaskGetStackStart(nullptr));
#endif
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(here - limit - kMargin, 0));
}

}  // namespace espbench::port
