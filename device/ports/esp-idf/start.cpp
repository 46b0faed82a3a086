#include "ports/esp-idf/start.hpp"

#include <esp_task_wdt.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>
#include <sdkconfig.h>

#include "console/console.hpp"
#include "core/port.hpp"
#include "ports/esp-idf/internal.hpp"
#include "suites/wifi/wake.hpp"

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

// Before the clock's calibration, which would count as their boot time.
void continue_wake_cycles() {
#if CONFIG_ESPBENCH_WIFI && CONFIG_ESPBENCH_SECTION_WIFI
    const auto station = suites::wifi::Station::of_this_device();
    const auto sleep = port::deep_sleep();
    if (station && sleep && suites::wifi::continue_waking(**station, **sleep))
        port::console_write("\nThe wake cycles are over: 'wifi wake' shows their rows.\n");
#endif
}

}  // namespace

void start(std::span<const Suite> suites) {
    static std::span<const Suite> served;
    served = suites;
    excuse_measuring_core_from_watchdog();
    port::set_noise_source(true);
    // Here and not in the task, so that the console's interrupts are served by core 0.
    port::open_console();

    const TaskFunction_t measure = [](void* /*unused*/) {
        continue_wake_cycles();
        port::calibrate_clock();
        console::serve(served);
    };
    const BaseType_t created =
        xTaskCreatePinnedToCore(measure, "espbench", CONFIG_ESPBENCH_TASK_STACK_SIZE, nullptr,
                                CONFIG_ESPBENCH_TASK_PRIORITY, nullptr, kMeasuringCore);
    ESP_ERROR_CHECK(created == pdPASS ? ESP_OK : ESP_ERR_NO_MEM);
}

}  // namespace espbench
