#include "sdk/recipe.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "sdk/project_file.hpp"
#include "sdk/source_tree.hpp"
#include "support/errors.hpp"

namespace espbench::sdk {
namespace {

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
    const auto target = chip_of(path);
    if (target && *target != chip)
        throw BadInput(
            fmt::format("'{}' is for the {}, and the chip is an {}.", path, *target, chip));
    return users;
}

// Nobody expects these as written: the layout is ours, and "on" means the units that the chip has.
Sdkconfig without_foregone(const Sdkconfig& asked, const Recipe& recipe) {
    const Sdkconfig units = Recipe{.accelerators = recipe.accelerators}.choices();
    Sdkconfig rest;
    for (const auto& [option, value] : asked.settings()) {
        if (!option.starts_with("PARTITION_TABLE_") && !option.starts_with("ESPTOOLPY_FLASHSIZE") &&
            !units.is_on(option))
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

Sdkconfig Recipe::choices() const {
    Sdkconfig settings;
    const char* all = equals_ignoring_case(accelerators, "on") ? "y" : "n";
    if (!accelerators.empty()) {
        for (const Option& option : sdk::accelerators()) settings.set(option.name, all);
    }
    for (const Option& option : named_units()) settings.set(option.name, "y");
    if (cpu_mhz != 0) settings.set(clock_option(cpu_mhz), "y");
    return settings;
}

std::vector<Option> Recipe::named_units() const {
    if (equals_ignoring_case(accelerators, "on") || equals_ignoring_case(accelerators, "off"))
        return {};
    const std::vector<Option> known = sdk::accelerators();
    std::vector<Option> units;
    for (std::string_view rest = accelerators; !rest.empty();) {
        const std::string_view name = trim(take_until(rest, ','));
        const auto unit = std::ranges::find_if(
            known, [&](const Option& option) { return equals_ignoring_case(option.unit, name); });
        if (unit == known.end()) {
            throw BadInput(fmt::format(
                "'{}' is no accelerator. Try on, off, or some of aes,sha,mpi,ecc,gcm,ecdsa.",
                name));
        }
        units.push_back(*unit);
    }
    return units;
}

Sdkconfig Recipe::asked_with(const Sdkconfig& users) const {
    Sdkconfig asked = fragment("defaults");
    // Our own DTLS would keep Kconfig from granting it.
    if (users.is_on("MBEDTLS_DYNAMIC_BUFFER")) asked.overlay(fragment("dynamic-buffers"));
    asked.overlay(users);
    if (!profile.empty()) {
        asked.set("COMPILER_OPTIMIZATION_DEBUG", profile == "stock" ? "y" : "n");
        asked.overlay(fragment("stock"));
        asked.overlay(fragment(profile));
    }
    asked.overlay(choices());
    return asked;
}

Request request_for(const Recipe& recipe, const Hardware& hardware) {
    const Sdkconfig users = read_users(recipe.sdkconfig, hardware.chip);
    const Sdkconfig asked = recipe.asked_with(users);
    Sdkconfig settings = asked;
    // A benchmark must never change a board for good.
    for (const Option& option : known_options()) {
        if (option.burns_fuses && settings.is_on(option.name)) settings.set(option.name, "n");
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
    for (const Option& option : known_options()) {
        if (!option.burns_fuses || !configured.is_on(option.name)) continue;
        throw BadInput(fmt::format(
            "these settings turn on CONFIG_{}, which would burn the chip's fuses. Take it out.",
            option.name));
    }
    for (const Option& option : recipe.named_units()) {
        if (configured.is_on(option.name)) continue;
        throw BadInput(
            fmt::format("the {} has no {} accelerator{}.", chip, option.unit,
                        option.unit == "gcm" ? ", or has it only together with aes" : ""));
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
