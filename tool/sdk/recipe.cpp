#include "sdk/recipe.hpp"

#include <array>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "sdk/accelerators.hpp"
#include "sdk/source_tree.hpp"
#include "support/errors.hpp"

namespace espbench::sdk {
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
CONFIG_PARTITION_TABLE_CUSTOM_FILENAME="partitions.csv"
CONFIG_PARTITION_TABLE_OFFSET=0x8000
CONFIG_LIBC_NEWLIB_NANO_FORMAT=n
)";

Sdkconfig fragment(const std::string& name) {
    return Sdkconfig::read(source_tree() / "firmware" / ("sdkconfig." + name));
}

std::string clock_option(unsigned mhz) {
    return fmt::format("ESP_DEFAULT_CPU_FREQ_MHZ_{}", mhz);
}

Sdkconfig read_users(const std::string& path, const std::string& chip) {
    if (path.empty()) return {};
    Sdkconfig users = Sdkconfig::read(path, Sdkconfig::OldNames::skip);
    const auto target = users.value("IDF_TARGET");
    if (target && *target != '"' + chip + '"')
        throw BadInput(
            fmt::format("'{}' is for the {}, and the chip is an {}.", path, *target, chip));
    return users;
}

Sdkconfig asked_by(const Recipe& recipe, const Sdkconfig& users) {
    Sdkconfig asked = fragment("defaults");
    // Our own DTLS would keep Kconfig from granting it.
    if (users.is_on("MBEDTLS_DYNAMIC_BUFFER")) asked.overlay(fragment("dynamic-buffers"));
    asked.overlay(users);
    if (!recipe.profile.empty()) {
        asked.set("COMPILER_OPTIMIZATION_DEBUG", recipe.profile == "stock" ? "y" : "n");
        asked.overlay(fragment("stock"));
        asked.overlay(fragment(recipe.profile));
    }
    choose_accelerators(recipe.accelerators, asked);
    if (recipe.cpu_mhz != 0) asked.set(clock_option(recipe.cpu_mhz), "y");
    return asked;
}

// Nobody expects these as written: the layout is ours, and "on" means the units that the chip has.
Sdkconfig without_foregone(const Sdkconfig& asked, const Recipe& recipe) {
    Sdkconfig accelerators;
    choose_accelerators(recipe.accelerators, accelerators);
    Sdkconfig rest;
    for (const auto& [option, value] : asked.settings()) {
        if (!option.starts_with("PARTITION_TABLE_") && !option.starts_with("ESPTOOLPY_FLASHSIZE") &&
            !accelerators.is_on(option))
            rest.set(option, value);
    }
    return rest;
}

bool uses_4mb(const Recipe& recipe, const Sdkconfig& users, const Hardware& hardware) {
    constexpr const char* kTable = "PARTITION_TABLE_CUSTOM_FILENAME";
    const bool is_needed = users.value(kTable) == fragment("4mb").value(kTable);
    const unsigned needed_mb = is_needed ? 4 : 2;
    const unsigned flash_mb = hardware.flash_mb.value_or(needed_mb);
    if (flash_mb >= needed_mb) return flash_mb >= 4;
    throw BadInput(fmt::format("{} needs {} MB of flash, and the board has {} MB.",
                               is_needed ? "'" + recipe.sdkconfig + "'" : "the firmware", needed_mb,
                               flash_mb));
}

}  // namespace

Request request_for(const Recipe& recipe, const Hardware& hardware) {
    const Sdkconfig users = read_users(recipe.sdkconfig, hardware.chip);
    const Sdkconfig asked = asked_by(recipe, users);
    Sdkconfig settings = asked;
    for (const char* option : kFuseOptions) {
        if (settings.is_on(option)) settings.set(option, "n");
    }
    settings.overlay(Sdkconfig::parse(kInsisted, "espbench"));
    if (uses_4mb(recipe, users, hardware)) {
        settings.overlay(fragment("4mb"));
    } else {
        settings.set("ESPTOOLPY_FLASHSIZE_2MB", "y");
    }
    return {users, without_foregone(asked, recipe), settings};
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

}  // namespace espbench::sdk
