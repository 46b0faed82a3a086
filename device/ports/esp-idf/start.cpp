#include "ports/esp-idf/start.hpp"

#include <bootloader_random.h>
#include <esp_task_wdt.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#include <sdkconfig.h>

#include "console/console.hpp"
#include "ports/esp-idf/internal.hpp"

namespace espbench {
namespace {

// Core 1 where there is one: the radio and the system's interrupts live on core 0.
constexpr BaseType_t kMeasuringCore = CONFIG_FREERTOS_NUMBER_OF_CORES - 1;

// The watchdog expects each core to go idle now and then. One call that generates an RSA key keeps
// a core busy for minutes, and cannot be split.
void excuse_measuring_core_from_watchdog() {
#if CONFIG_ESP_TASK_WDT_INIT
    esp_task_wdt_config_t config{};
    config.timeout_ms = CONFIG_ESP_TASK_WDT_TIMEOUT_S * 1000;
    config.idle_core_mask = (1U << kMeasuringCore) - 1;
    ESP_ERROR_CHECK(esp_task_wdt_reconfigure(&config));
#endif
}

}  // namespace

void start(std::span<const Suite> suites) {
    static std::span<const Suite> served;
    served = suites;
    excuse_measuring_core_from_watchdog();
    // With the radio off, the chip's generator is only pseudo-random unless it is given noise.
    bootloader_random_enable();
    // Here and not in the task, so that the console's interrupts are served by core 0.
    port::open_console();

    const TaskFunction_t measure = [](void* /*unused*/) {
        port::calibrate_clock();
        console::serve(served);
    };
    const BaseType_t created =
        xTaskCreatePinnedToCore(measure, "espbench", CONFIG_ESPBENCH_TASK_STACK_SIZE, nullptr,
                                CONFIG_ESPBENCH_TASK_PRIORITY, nullptr, kMeasuringCore);
    ESP_ERROR_CHECK(created == pdPASS ? ESP_OK : ESP_ERR_NO_MEM);
}

}  // namespace espbench
