#include "firmware/recipe.hpp"

#include <array>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "link/source_tree.hpp"
#include "support/accelerators.hpp"
#include "support/errors.hpp"

namespace espbench::firmware {
namespace {

// Each burns fuses for good when the firmware starts, which a benchmark must never do to a board.
constexpr std::array kFuseOptions{"SECURE_BOOT",
                                  "SECURE_FLASH_ENC_ENABLED",
                                  "SECURE_SIGNED_APPS_NO_SECURE_BOOT",
                                  "SECURE_DISABLE_ROM_DL_MODE",
                                  "SECURE_ENABLE_SECURE_ROM_DL_MODE",
                                  "BOOTLOADER_APP_ANTI_ROLLBACK",
                                  "NVS_ENCRYPTION",
                                  "ESP32_DISABLE_BASIC_ROM_CONSOLE",
                                  "BOOT_ROM_LOG_ALWAYS_OFF",
                                  "BOOT_ROM_LOG_ON_GPIO_HIGH",
                                  "BOOT_ROM_LOG_ON_GPIO_LOW",
                                  "ESP_CRYPTO_FORCE_ECC_CONSTANT_TIME_POINT_MUL",
                                  "ESP_ECDSA_ENABLE_P192_CURVE"};

// Whatever the user's file says: these keep the stored settings in place, and the harness working.
constexpr std::string_view kInsisted = R"(
CONFIG_PARTITION_TABLE_CUSTOM=y
CONFIG_PARTITION_TABLE_OFFSET=0x8000
CONFIG_LIBC_NEWLIB_NANO_FORMAT=n
)";

Sdkconfig fragment(const std::string& name) {
    return Sdkconfig::read(link::source_tree() / "firmware" / ("sdkconfig." + name));
}

std::string clock_option(unsigned mhz) {
    return fmt::format("ESP_DEFAULT_CPU_FREQ_MHZ_{}", mhz);
}

Sdkconfig read_users(const std::string& path, const std::string& chip) {
    Sdkconfig users = Sdkconfig::read(path);
    const auto target = users.value("IDF_TARGET");
    if (target && *target != '"' + chip + '"')
        throw BadInput(
            fmt::format("'{}' is for the {}, and the chip is an {}.", path, *target, chip));
    return users;
}

}  // namespace

Sdkconfig settings_for(const Recipe& recipe, const std::string& chip) {
    Sdkconfig settings = fragment("defaults");
    if (!recipe.sdkconfig.empty()) settings.overlay(read_users(recipe.sdkconfig, chip));
    if (!recipe.profile.empty()) {
        settings.set("COMPILER_OPTIMIZATION_DEBUG", "y");
        settings.overlay(fragment("stock"));
        settings.overlay(fragment(recipe.profile));
    }
    choose_accelerators(recipe.accelerators, settings);
    if (recipe.cpu_mhz != 0) settings.set(clock_option(recipe.cpu_mhz), "y");
    for (const char* option : kFuseOptions) {
        if (settings.is_on(option)) settings.set(option, "n");
    }
    constexpr const char* kTable = "PARTITION_TABLE_CUSTOM_FILENAME";
    if (settings.value(kTable) != R"("partitions-4mb.csv")")
        settings.set(kTable, R"("partitions.csv")");
    settings.overlay(Sdkconfig::parse(kInsisted, "espbench"));
    return settings;
}

void check_granted(const Recipe& recipe, const std::string& chip, const Sdkconfig& configured) {
    // An old name for one, or another option, may still have turned it on.
    for (const char* option : kFuseOptions) {
        if (!configured.is_on(option)) continue;
        throw BadInput(fmt::format(
            "these settings turn on CONFIG_{}, which would burn the chip's fuses. Take it out.",
            option));
    }
    for (const AcceleratorOption& unit : named_accelerators(recipe.accelerators)) {
        if (configured.is_on(unit.option)) continue;
        throw BadInput(fmt::format("the {} has no {} accelerator{}.", chip, unit.name,
                                   unit.name == "gcm" ? ", or has it only together with aes" : ""));
    }
    if (recipe.cpu_mhz == 0 || configured.is_on(clock_option(recipe.cpu_mhz))) return;
    std::set<unsigned> offered;
    for (const auto& [option, value] : configured.settings()) {
        const auto mhz =
            parse_number<unsigned>(std::string_view(option).substr(option.rfind('_') + 1));
        if (mhz && option == clock_option(*mhz)) offered.insert(*mhz);
    }
    throw BadInput(fmt::format("the {} cannot run at {} MHz. Try one of: {}.", chip, recipe.cpu_mhz,
                               fmt::join(offered, ", ")));
}

}  // namespace espbench::firmware
