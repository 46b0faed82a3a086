// An SD card on SPI or on the SDMMC unit. It is started afresh for each case, at that case's clock.
#include <cerrno>
#include <optional>

#include <diskio_impl.h>
#include <diskio_sdmmc.h>
#include <driver/sdspi_host.h>
#include <sdmmc_cmd.h>
#include <soc/soc_caps.h>
#if SOC_SDMMC_HOST_SUPPORTED
#include <driver/sdmmc_host.h>
#endif
#if SOC_SDMMC_IO_POWER_EXTERNAL
#include <sd_pwr_ctrl_by_on_chip_ldo.h>
#endif

#include "ports/esp-idf/fat.hpp"
#include "ports/esp-idf/internal.hpp"
#include "ports/esp-idf/spi_bus.hpp"

namespace espbench::port {
namespace {

constexpr const char* kStarting = "starting the card";

// The bus, up to the card's socket.
class Socket {
public:
    Socket() = default;
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket() {
        if (is_attached_) {
            (host_.flags & SDMMC_HOST_FLAG_DEINIT_ARG) != 0 ? host_.deinit_p(host_.slot)
                                                            : host_.deinit();
        }
        if (spi_) release_spi_bus(*spi_);
#if SOC_SDMMC_IO_POWER_EXTERNAL
        if (host_.pwr_ctrl_handle != nullptr) sd_pwr_ctrl_del_on_chip_ldo(host_.pwr_ctrl_handle);
#endif
    }

    Result<const sdmmc_host_t*> open(const CardWiring& pins, std::uint32_t mhz) {
        const auto& [d0, d1, d2, d3] = pins.data;
        EB_TRY(check_pins({pins.clock, pins.command, d0, d1, d2, d3, pins.select}, "the card"));
        EB_TRY(pins.is_spi ? attach_spi(pins) : attach_sdmmc(pins));
        host_.max_freq_khz = static_cast<int>(mhz * 1000);
        // ESP-IDF takes exactly 50 MHz for UHS-I's double data rate.
        if (host_.max_freq_khz == SDMMC_FREQ_DDR50) --host_.max_freq_khz;
        if (pins.regulator != kNoPin) EB_TRY(power(pins.regulator));
        return &host_;
    }

private:
    Status attach_spi(const CardWiring& pins) {
        host_ = SDSPI_HOST_DEFAULT();
        spi_ = EB_TRY(claim_spi_bus({pins.clock, pins.command, pins.data[0]}));
        sdspi_device_config_t device = SDSPI_DEVICE_CONFIG_DEFAULT();
        device.host_id = *spi_;
        device.gpio_cs = static_cast<gpio_num_t>(pins.select);
        EB_TRY(check(sdspi_host_init_device(&device, &host_.slot), kStarting));
        is_attached_ = true;
        return {};
    }

    Status attach_sdmmc([[maybe_unused]] const CardWiring& pins) {
#if SOC_SDMMC_HOST_SUPPORTED
        host_ = SDMMC_HOST_DEFAULT();
        sdmmc_slot_config_t slot = SDMMC_SLOT_CONFIG_DEFAULT();
        slot.width = pins.data[1] == kNoPin ? 1 : 4;
        slot.flags |= SDMMC_SLOT_FLAG_INTERNAL_PULLUP;
#if SOC_SDMMC_USE_GPIO_MATRIX
        slot.clk = static_cast<gpio_num_t>(pins.clock);
        slot.cmd = static_cast<gpio_num_t>(pins.command);
        for (const int* pin = pins.data.data();
             gpio_num_t * line : {&slot.d0, &slot.d1, &slot.d2, &slot.d3})
            *line = static_cast<gpio_num_t>(*pin++);
#else
        const bool has_its_data =
            slot.width == 1 ? pins.data[0] == 2 : pins.data == std::array{2, 4, 12, 13};
        EB_TRY(require(pins.clock == 14 && pins.command == 15 && has_its_data, "the card",
                       "this chip's pins are fixed: clk=14,cmd=15,d0=2,d1=4,d2=12,d3=13"));
#endif
        EB_TRY(check(sdmmc_host_init(), kStarting));
        const Status attached = check(sdmmc_host_init_slot(host_.slot, &slot), kStarting);
        is_attached_ = static_cast<bool>(attached);
        if (!is_attached_) sdmmc_host_deinit();
        return attached;
#else
        return unsupported("this chip has no SDMMC unit: wire the card to SPI");
#endif
    }

    Status power([[maybe_unused]] int regulator) {
#if SOC_SDMMC_IO_POWER_EXTERNAL
        const sd_pwr_ctrl_ldo_config_t config{.ldo_chan_id = regulator};
        return check(sd_pwr_ctrl_new_on_chip_ldo(&config, &host_.pwr_ctrl_handle), kStarting);
#else
        return failure("the card", "this chip has no regulator for it: leave ldo out");
#endif
    }

    sdmmc_host_t host_{};
    std::optional<spi_host_device_t> spi_;
    bool is_attached_ = false;
};

class Card final : public FatFolder {
public:
    ~Card() override {
        static_cast<void>(clear_away());
        unmount();
    }

    Status set_up(const CardWiring& wiring, std::uint32_t mhz) {
        const esp_err_t code = sdmmc_card_init(EB_TRY(socket_.open(wiring, mhz)), &card_);
        if (code == ESP_ERR_TIMEOUT || code == ESP_ERR_NOT_FOUND)
            return failure(kStarting, "no card answers. Check that it is in, and its pins", code);
        if (code == ESP_ERR_INVALID_CRC || code == ESP_ERR_INVALID_RESPONSE)
            return failure(kStarting, "its answers are garbled. Try a slower clock", code);
        EB_TRY(check(code, kStarting));
        EB_TRY(mount([&](std::uint8_t drive) { ff_diskio_register_sdmmc(drive, &card_); }));
        const Status made = make_in(kRoot);
        // FatFs has one code for a full volume and for a refusal.
        if (!made && made.error().code == EACCES) return failure(made.error().step, storage::kFull);
        return made ? made : explain(made.error());
    }

    [[nodiscard]] Error explain(const Error& error) const override {
        if (error.code != EIO) return error;
        const bool answers = sdmmc_get_status(&card_) == ESP_OK;
        return failure(
            error.step,
            answers ? "the card refuses: it is read-only or worn out, or the clock is too fast"
                    : "the card no longer answers: it was pulled out, or lost its power");
    }
    [[nodiscard]] std::uint32_t bus_khz() const override {
        return static_cast<std::uint32_t>(card_.real_freq_khz);
    }

    [[nodiscard]] unsigned bus_bits() const override { return 1U << card_.log_bus_width; }

private:
    Socket socket_;
    mutable sdmmc_card_t card_{};
};

}  // namespace

storage::Media media() {
    return storage::Media::card_and_flash;
}

Result<Owned<storage::Folder>> open_folder() {
    return unsupported("a board has no folder of the PC's");
}

Result<Owned<storage::Folder>> open_card(const CardWiring& wiring, std::uint32_t mhz) {
    return make_set_up<Card>(wiring, mhz);
}

}  // namespace espbench::port
