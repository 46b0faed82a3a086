#include "ports/esp-idf/ethernet/controller.hpp"

#if CONFIG_ETH_ENABLED
#include <utility>

#include <driver/gpio.h>
#include <esp_eth.h>
#include <freertos/FreeRTOS.h>
#include <freertos/task.h>

namespace espbench::port {

void Controller::delete_mac_and_phy() {
    if (esp_eth_phy_t* made = std::exchange(phy, nullptr)) made->del(made);
    if (esp_eth_mac_t* made = std::exchange(mac, nullptr)) made->del(made);
}

Status drive_pin(int pin, bool level) {
    if (pin == kNoPin) return {};
    EB_TRY(require(GPIO_IS_VALID_OUTPUT_GPIO(pin), setting::kEthernet,
                   "it gives an output a GPIO that is only an input"));
    gpio_config_t config{};
    config.pin_bit_mask = std::uint64_t{1} << pin;
    config.mode = GPIO_MODE_OUTPUT;
    EB_TRY(check(gpio_set_level(static_cast<gpio_num_t>(pin), level), kStartingEthernet));
    return check(gpio_config(&config), kStartingEthernet);
}

void sleep_ms(std::uint32_t duration_ms) {
    vTaskDelay((duration_ms + portTICK_PERIOD_MS - 1) / portTICK_PERIOD_MS + 1);
}

}  // namespace espbench::port
#endif
