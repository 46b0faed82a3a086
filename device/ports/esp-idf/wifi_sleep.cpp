// Deep sleep, for wifi.wake.
#include <sdkconfig.h>

#include "core/radio.hpp"

#if CONFIG_ESPBENCH_WIFI && CONFIG_SOC_RTC_MEM_SUPPORTED
#include <esp_attr.h>
#include <esp_sleep.h>
#include <esp_timer.h>

#include "core/port.hpp"
#include "ports/esp-idf/internal.hpp"

#if __has_include(<esp_rtc_time.h>)
#include <esp_rtc_time.h>
#else
// ESP-IDF 5.4 has it in a header for each chip.
extern "C" std::uint64_t esp_rtc_get_time_us();
#endif

namespace espbench::port {
namespace {

// The boot loader fills these anew at every start but one from deep sleep.
RTC_DATA_ATTR std::array<std::uint8_t, DeepSleep::kRetainedSize> retained_bytes;
RTC_DATA_ATTR std::uint64_t due_us;

class RtcSleep final : public DeepSleep {
public:
    std::span<std::uint8_t, kRetainedSize> retained() override { return retained_bytes; }

    Error sleep(std::uint32_t duration_ms) override {
        const std::uint64_t duration_us = std::uint64_t{duration_ms} * 1000;
        console_flush();
        set_noise_source(false);
        due_us = esp_rtc_get_time_us() + duration_us;
        esp_deep_sleep(duration_us);
    }

    // Only the RTC counts through sleep and boot. From there on the crystal is the better clock.
    double ns_since_waking() override {
        static const std::int64_t before_timer_us =
            static_cast<std::int64_t>(esp_rtc_get_time_us() - due_us) - esp_timer_get_time();
        return static_cast<double>(before_timer_us + esp_timer_get_time()) * 1000;
    }
};

}  // namespace

Result<DeepSleep*> deep_sleep() {
    static RtcSleep sleep;
    return &sleep;
}

}  // namespace espbench::port
#else
espbench::Result<espbench::DeepSleep*> espbench::port::deep_sleep() {
#if CONFIG_ESPBENCH_WIFI
    return unsupported("this chip has no memory that lasts through deep sleep");
#else
    return radio().error();
#endif
}
#endif
