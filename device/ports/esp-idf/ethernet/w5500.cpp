// WIZnet's W5500 on SPI, as a bare MAC: TCP is lwIP's, as on any other interface.
#include "ports/esp-idf/ethernet/controller.hpp"

#if CONFIG_ESPBENCH_ETHERNET && CONFIG_ETH_SPI_ETHERNET_W5500
#include <array>
#include <cstring>
#include <optional>

#include <driver/gpio.h>
#include <driver/spi_master.h>
#include <esp_eth.h>

#include "core/endless_pattern.hpp"
#include "ports/esp-idf/spi_bus.hpp"

namespace espbench::port {
namespace {

// From the datasheet, as ESP-IDF's w5500.h has them.
constexpr std::uint16_t kGatewayRegister = 0x0001;  // Four bytes, which a bare MAC does not use.
constexpr std::uint16_t kVersionRegister = 0x0039;
constexpr std::uint8_t kVersion = 4;
constexpr std::uint8_t kRead = 0;
constexpr std::uint8_t kWrite = 4;

using Register = std::array<std::uint8_t, 4>;

Result<Register> transact(spi_device_handle_t device, std::uint16_t address, std::uint8_t access,
                          std::size_t size, const Register& written = {}) {
    spi_transaction_t transaction{};
    transaction.flags = SPI_TRANS_USE_TXDATA | SPI_TRANS_USE_RXDATA;
    transaction.cmd = address;
    transaction.addr = access;
    transaction.length = 8 * size;
    std::memcpy(transaction.tx_data, written.data(), written.size());
    EB_TRY(check(spi_device_polling_transmit(device, &transaction), kStartingEthernet));
    return std::to_array(transaction.rx_data);
}

// ESP-IDF's driver reads some registers until two readings agree, so it must not be given a bus
// that garbles them.
Status check_answers(spi_device_handle_t device) {
    // Some say 0 for a while after a reset.
    constexpr int kMostTries = 10;
    for (int tries = 1; EB_TRY(transact(device, kVersionRegister, kRead, 1))[0] != kVersion;
         ++tries) {
        EB_TRY(require(tries < kMostTries, kStartingEthernet,
                       "no W5500 answers: check its power and its pins, or lower ethernet-mhz"));
        sleep_ms(10);
    }
    constexpr int kEchoes = 256;
    EndlessPattern pattern;
    for (int i = 0; i < kEchoes; ++i) {
        Register value{};
        pattern.fill(value);
        EB_TRY(transact(device, kGatewayRegister, kWrite, value.size(), value));
        EB_TRY(
            require(EB_TRY(transact(device, kGatewayRegister, kRead, value.size())) == value,
                    kStartingEthernet,
                    "the W5500's answers are garbled: lower ethernet-mhz, or shorten the wires"));
    }
    return {};
}

// The driver's own pulse is 100 us, where the datasheet asks for 500.
Status reset(int pin) {
    if (pin == kNoPin) return {};
    EB_TRY(drive_pin(pin, false));
    sleep_ms(1);
    EB_TRY(check(gpio_set_level(static_cast<gpio_num_t>(pin), 1), kStartingEthernet));
    sleep_ms(50);
    return {};
}

class W5500 final : public Controller {
public:
    ~W5500() override {
        delete_mac_and_phy();
        if (host_) release_spi_bus(*host_);
    }

    Status set_up(const EthernetSetup& setup) {
        const EthernetWiring& wiring = setup.wiring;
        EB_TRY(check_pins(
            {wiring.sck, wiring.mosi, wiring.miso, wiring.cs, wiring.interrupt, wiring.reset},
            setting::kEthernet));
        EB_TRY(reset(wiring.reset));
        host_ = EB_TRY(claim_spi_bus({wiring.sck, wiring.mosi, wiring.miso}));

        spi_device_interface_config_t device{};
        device.command_bits = 16;
        device.address_bits = 8;
        device.clock_speed_hz = setup.spi_mhz * 1'000'000;
        device.spics_io_num = wiring.cs;
        device.queue_size = 1;
        EB_TRY(try_out(device));

        if (!wiring.is_polled()) {
            static const esp_err_t installed = gpio_install_isr_service(0);
            if (installed != ESP_ERR_INVALID_STATE) EB_TRY(check(installed, kStartingEthernet));
        }
        eth_w5500_config_t config = ETH_W5500_DEFAULT_CONFIG(*host_, &device);
        config.int_gpio_num = wiring.interrupt;
        config.poll_period_ms = wiring.is_polled() ? kW5500PollMs : 0;
        const eth_mac_config_t mac_config = ETH_MAC_DEFAULT_CONFIG();
        eth_phy_config_t phy_config = ETH_PHY_DEFAULT_CONFIG();
        phy_config.reset_gpio_num = kNoPin;
        mac = esp_eth_mac_new_w5500(&config, &mac_config);
        phy = esp_eth_phy_new_w5500(&phy_config);
        has_own_address = false;
        silence = "the W5500 has stopped answering: lower ethernet-mhz";
        return mac != nullptr && phy != nullptr ? Status{} : out_of_memory(kStartingEthernet);
    }

private:
    // With a device of our own, since the driver shows neither its handle nor its real clock.
    Status try_out(const spi_device_interface_config_t& config) {
        spi_device_handle_t device = nullptr;
        const esp_err_t added = spi_bus_add_device(*host_, &config, &device);
        if (added == ESP_ERR_NO_MEM) return out_of_memory(kStartingEthernet);
        if (added != ESP_OK)
            return failure(kStartingEthernet, "SPI cannot have this clock on these pins", added);
        int khz = 0;
        Status status = check(spi_device_get_actual_freq(device, &khz), kStartingEthernet);
        if (status) status = check_answers(device);
        spi_bus_remove_device(device);
        spi_khz = static_cast<std::uint32_t>(khz);
        return status;
    }

    std::optional<spi_host_device_t> host_;
};

}  // namespace

Result<Owned<Controller>> make_w5500(const EthernetSetup& setup) {
    return make_set_up<W5500>(setup);
}

}  // namespace espbench::port
#else
espbench::Result<espbench::Owned<espbench::port::Controller>> espbench::port::make_w5500(
    const EthernetSetup& /*setup*/) {
#if CONFIG_ESPBENCH_ETHERNET
    return unsupported("ESP-IDF 6 has no driver for the W5500 in its tree: build with 5.4 or 5.5");
#else
    return kWithoutEthernet;
#endif
}
#endif
