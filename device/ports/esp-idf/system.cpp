// Entropy and background tasks.
#include <utility>

#include <bootloader_random.h>
#include <esp_random.h>
#include <freertos/FreeRTOS.h>
#include <freertos/semphr.h>
#include <freertos/task.h>
#include <sdkconfig.h>

#include "core/network.hpp"
#include "core/port.hpp"
#include "ports/esp-idf/internal.hpp"

namespace espbench::port {
namespace {

class FreeRtosTask final : public Task {
public:
    ~FreeRtosTask() override {
        if (is_started_) xSemaphoreTake(finished_, portMAX_DELAY);
    }

    // On core 0, and above the measuring task, so that it answers even while that one is busy.
    Status set_up(const char* name, std::size_t stack_bytes, void (*function)(void*),
                  void* argument) {
        function_ = function;
        argument_ = argument;
        is_started_ =
            xTaskCreatePinnedToCore(run, name, stack_bytes, this, CONFIG_ESPBENCH_TASK_PRIORITY + 1,
                                    nullptr, 0) == pdPASS;
        return is_started_ ? Status{} : out_of_memory("starting a task");
    }

private:
    static void run(void* pointer) {
        const auto* self = static_cast<FreeRtosTask*>(pointer);
        self->function_(self->argument_);
        xSemaphoreGive(self->finished_);
        vTaskDelete(nullptr);
    }

    void (*function_)(void*) = nullptr;
    void* argument_ = nullptr;
    bool is_started_ = false;
    StaticSemaphore_t semaphore_storage_{};
    SemaphoreHandle_t finished_ = xSemaphoreCreateBinaryStatic(&semaphore_storage_);
};

}  // namespace

// ESP-IDF counts the users of the clocks behind it, so the two calls must alternate.
void set_noise_source(bool on) {
    static bool is_on = false;
    if (std::exchange(is_on, on) != on)
        on ? bootloader_random_enable() : bootloader_random_disable();
}

Status entropy(MutableBytes out) {
    if (!out.empty()) esp_fill_random(out.data(), out.size());
    return {};
}

Result<Owned<Task>> start_task(const char* name, std::size_t stack_bytes, void (*function)(void*),
                               void* argument) {
    return make_set_up<FreeRtosTask>(name, stack_bytes, function, argument);
}

}  // namespace espbench::port
