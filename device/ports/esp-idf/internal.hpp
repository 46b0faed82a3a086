// What the parts of the ESP-IDF port share.
#pragma once

#include <cstdint>
#include <string_view>

#include <esp_err.h>
#include <esp_idf_version.h>

#include "core/network.hpp"
#include "core/result.hpp"

// Whether the SDK has what came with ESP-IDF 5.4.`patch54`, and with 5.5.`patch55`.
#define EB_SDK_SINCE(patch54, patch55)                         \
    (ESP_IDF_VERSION >= ESP_IDF_VERSION_VAL(5, 5, patch55) ||  \
     (ESP_IDF_VERSION >= ESP_IDF_VERSION_VAL(5, 4, patch54) && \
      ESP_IDF_VERSION < ESP_IDF_VERSION_VAL(5, 5, 0)))

// A macro that is not defined expands to its own name. Some capabilities are written "(1)".
#define EB_SPELLING(macro) #macro
#define EB_IS_SET(macro) \
    (std::string_view(EB_SPELLING(macro)) == "1" || std::string_view(EB_SPELLING(macro)) == "(1)")

namespace espbench::port {

// Call it on the measuring task, before any timer is used.
void calibrate_clock();
std::uint32_t measured_cpu_mhz();

void open_console();

// lwIP and the event loop. On first use, so that the crypto cases can run with neither in memory.
Status start_network_stack();

// An emulator's Ethernet controller, which only a build with sdkconfig.emulator looks for. Such an
// emulator has no radio.
bool has_openeth();

inline constexpr Error kWithoutEthernet =
    unsupported("the setting ethernet needs a firmware with wired Ethernet (ESPBENCH_ETHERNET)");

// With the radio off, the chip's generator is only pseudo-random unless it is given noise. That
// source must be off before the radio starts.
void set_noise_source(bool on);

// Overwrites what NVS has erased in that partition. Nothing else may be writing to it.
Status scrub_erased_entries(const char* partition_name);

inline Status check(esp_err_t code, const char* step) {
    if (code == ESP_OK) return {};
    if (code == ESP_ERR_NO_MEM) return out_of_memory(step);
    return failure(step, esp_err_to_name(code), code);
}

}  // namespace espbench::port
