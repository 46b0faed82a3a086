#include "ports/esp-idf/spi_bus.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <driver/gpio.h>
#include <esp_private/esp_gpio_reserve.h>
#include <sdkconfig.h>
#include <soc/io_mux_reg.h>
#include <soc/soc_caps.h>
#include <soc/uart_pins.h>

#include "core/wiring.hpp"
#include "ports/esp-idf/internal.hpp"

namespace espbench::port {
namespace {

constexpr const char* kClaiming = "starting the SPI bus";

struct Bus {
    SpiPins pins;
    unsigned claims;
};

// From SPI2_HOST on. The one before is the flash's.
std::array<Bus, SOC_SPI_PERIPH_NUM - 1> buses{};

constexpr std::uint64_t mask_of(std::initializer_list<int> pins) {
    std::uint64_t mask = 0;
    for (const int pin : pins) mask |= pin < 0 ? 0 : std::uint64_t{1} << pin;
    return mask;
}

// ESP-IDF does not reserve them, and a board that lost them could not be told another wiring.
constexpr std::uint64_t kPinsOfTheConsole = mask_of({
#if CONFIG_ESP_CONSOLE_UART_CUSTOM
    CONFIG_ESP_CONSOLE_UART_TX_GPIO < 0 ? U0TXD_GPIO_NUM : CONFIG_ESP_CONSOLE_UART_TX_GPIO,
    CONFIG_ESP_CONSOLE_UART_RX_GPIO < 0 ? U0RXD_GPIO_NUM : CONFIG_ESP_CONSOLE_UART_RX_GPIO,
#elif CONFIG_ESP_CONSOLE_UART
    U0TXD_GPIO_NUM,
    U0RXD_GPIO_NUM,
#endif
#if CONFIG_ESP_CONSOLE_USB_SERIAL_JTAG_ENABLED
    USB_INT_PHY0_DM_GPIO_NUM,
    USB_INT_PHY0_DP_GPIO_NUM,
#endif
});

// Drivers reserve their pins as well, and not all of them give those back.
const std::uint64_t kPinsOfTheSystem = esp_gpio_reserve(0) | kPinsOfTheConsole;

}  // namespace

Status check_pins(std::initializer_list<int> pins, const char* step) {
    for (const int pin : pins) {
        if (pin == kNoPin) continue;
        EB_TRY(require(pin < GPIO_NUM_MAX && GPIO_IS_VALID_GPIO(pin), step,
                       "it names a GPIO that this chip lacks"));
        EB_TRY(require(((kPinsOfTheSystem >> pin) & 1U) == 0, step,
                       "it names a GPIO of the flash, the PSRAM or the console"));
    }
    return {};
}

Result<spi_host_device_t> claim_spi_bus(const SpiPins& pins) {
    auto* bus = std::ranges::find_if(
        buses, [&](const Bus& each) { return each.claims != 0 && each.pins == pins; });
    if (bus == buses.end()) bus = std::ranges::find(buses, 0U, &Bus::claims);
    EB_TRY(require(bus != buses.end(), kClaiming,
                   "none is free. Give the card and the W5500 the same sck, mosi and miso"));
    const auto host = static_cast<spi_host_device_t>(SPI2_HOST + (bus - buses.begin()));
    if (bus->claims == 0) {
        spi_bus_config_t config{};
        config.sclk_io_num = pins.sck;
        config.mosi_io_num = pins.mosi;
        config.miso_io_num = pins.miso;
        config.quadwp_io_num = config.quadhd_io_num = kNoPin;
        EB_TRY(check(spi_bus_initialize(host, &config, SPI_DMA_CH_AUTO), kClaiming));
    }
    *bus = {pins, bus->claims + 1};
    return host;
}

void release_spi_bus(spi_host_device_t host) {
    if (--buses[host - SPI2_HOST].claims == 0) spi_bus_free(host);
}

}  // namespace espbench::port
