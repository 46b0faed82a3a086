// What the parts of the ESP-IDF port share.
#pragma once

#include <cstdint>

#include <esp_err.h>

#include "core/result.hpp"

namespace espbench::port {

// Call it on the measuring task, before any timer is used.
void calibrate_clock();
std::uint32_t measured_cpu_mhz();

void open_console();

// With the radio off, the chip's generator is only pseudo-random unless it is given noise. That
// source must be off before the radio starts.
void set_noise_source(bool on);

inline Status check(esp_err_t code, const char* step) {
    if (code == ESP_OK) return {};
    if (code == ESP_ERR_NO_MEM) return out_of_memory(step);
    return failure(step, esp_err_to_name(code), code);
}

}  // namespace espbench::port
