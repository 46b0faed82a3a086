#include "sdk/project.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "core/text.hpp"
#include "sdk/accelerators.hpp"
#include "support/errors.hpp"

namespace espbench::sdk {
namespace {

struct Option {
    std::string_view name;
    std::string_view fallback;
    std::array<std::string_view, 3> needs{};
};

constexpr std::string_view kEcp = "MBEDTLS_ECP_C";
constexpr std::string_view kEcdh = "MBEDTLS_ECDH_C";
constexpr std::string_view kEllipticExchange = "MBEDTLS_KEY_EXCHANGE_ELLIPTIC_CURVE";

// From ESP-IDF 5.5's Kconfig files. An option that is not here is off by default.
constexpr auto kOptions = std::to_array<Option>({
    {"ESP_TASK_WDT_EN", "y"},
    {"ESP_TASK_WDT_INIT", "y", {"ESP_TASK_WDT_EN"}},
    {"ESP_TASK_WDT_TIMEOUT_S", "5"},
    {"LWIP_TCP_SND_BUF_DEFAULT", "5760"},
    {"LWIP_TCP_WND_DEFAULT", "5760"},
    {"MBEDTLS_AES_C", "y"},
    {"MBEDTLS_ASYMMETRIC_CONTENT_LEN", "y"},
    {"MBEDTLS_CCM_C", "y", {"MBEDTLS_AES_C"}},
    {"MBEDTLS_CHACHAPOLY_C", "n", {"MBEDTLS_CHACHA20_C", "MBEDTLS_POLY1305_C"}},
    {"MBEDTLS_ECC_OTHER_CURVES_SOFT_FALLBACK", "y"},
    {kEcdh, "y", {kEcp}},
    {"MBEDTLS_ECDSA_C", "y", {kEcdh}},
    {kEcp, "y"},
    {"MBEDTLS_ECP_DP_BP256R1_ENABLED", "y", {kEcp}},
    {"MBEDTLS_ECP_DP_BP384R1_ENABLED", "y", {kEcp}},
    {"MBEDTLS_ECP_DP_BP512R1_ENABLED", "y", {kEcp}},
    {"MBEDTLS_ECP_DP_CURVE25519_ENABLED", "y", {kEcp}},
    {"MBEDTLS_ECP_DP_SECP256R1_ENABLED", "y", {kEcp}},
    {"MBEDTLS_ECP_DP_SECP384R1_ENABLED", "y", {kEcp}},
    {"MBEDTLS_ECP_DP_SECP521R1_ENABLED", "y", {kEcp}},
    {"MBEDTLS_ECP_NIST_OPTIM", "y"},
    {"MBEDTLS_GCM_C", "y", {"MBEDTLS_AES_C"}},
    {"MBEDTLS_HARDWARE_AES", "y"},
    {"MBEDTLS_HARDWARE_ECC", "y"},
    {"MBEDTLS_HARDWARE_ECDSA_VERIFY", "y"},
    {"MBEDTLS_HARDWARE_GCM", "y", {"MBEDTLS_HARDWARE_AES"}},
    {"MBEDTLS_HARDWARE_MPI", "y"},
    {"MBEDTLS_HARDWARE_SHA", "y"},
    {"MBEDTLS_KEY_EXCHANGE_DHE_RSA", "y", {"MBEDTLS_DHM_C"}},
    {"MBEDTLS_KEY_EXCHANGE_ECDHE_ECDSA", "y", {kEllipticExchange, "MBEDTLS_ECDSA_C"}},
    {"MBEDTLS_KEY_EXCHANGE_ECDHE_RSA", "y", {kEllipticExchange, kEcdh}},
    {kEllipticExchange, "y", {kEcp}},
    {"MBEDTLS_KEY_EXCHANGE_RSA", "y"},
    {"MBEDTLS_SHA1_C", "y"},
    {"MBEDTLS_SHA512_C", "y"},
    {"MBEDTLS_SSL_IN_CONTENT_LEN", "16384"},
    {"MBEDTLS_SSL_KEEP_PEER_CERTIFICATE", "y"},
    {"MBEDTLS_SSL_MAX_CONTENT_LEN", "16384"},
    {"MBEDTLS_SSL_OUT_CONTENT_LEN", "4096"},
    {"MBEDTLS_SSL_PROTO_TLS1_2", "y"},
    {"MBEDTLS_SSL_PROTO_TLS1_3", "n", {"MBEDTLS_SSL_KEEP_PEER_CERTIFICATE"}},
    {"MBEDTLS_SSL_TLS1_3_KEXM_EPHEMERAL", "y", {"MBEDTLS_SSL_PROTO_TLS1_3", kEcdh}},
});

// From its sdkconfig.rename files.
constexpr auto kOldNames = std::to_array<std::pair<std::string_view, const char*>>({
    {"COMPILER_OPTIMIZATION_DEFAULT", "COMPILER_OPTIMIZATION_DEBUG"},
    {"COMPILER_OPTIMIZATION_LEVEL_DEBUG", "COMPILER_OPTIMIZATION_DEBUG"},
    {"COMPILER_OPTIMIZATION_LEVEL_RELEASE", "COMPILER_OPTIMIZATION_SIZE"},
    {"ESP_TASK_WDT", "ESP_TASK_WDT_INIT"},
    {"OPTIMIZATION_LEVEL_DEBUG", "COMPILER_OPTIMIZATION_DEBUG"},
    {"OPTIMIZATION_LEVEL_RELEASE", "COMPILER_OPTIMIZATION_SIZE"},
    {"TASK_WDT", "ESP_TASK_WDT_INIT"},
    {"TASK_WDT_TIMEOUT_S", "ESP_TASK_WDT_TIMEOUT_S"},
    {"TCP_SND_BUF_DEFAULT", "LWIP_TCP_SND_BUF_DEFAULT"},
    {"TCP_WND_DEFAULT", "LWIP_TCP_WND_DEFAULT"},
});

constexpr auto kLevels = std::to_array<std::pair<const char*, std::string_view>>({
    {"COMPILER_OPTIMIZATION_DEBUG", "-Og"},
    {"COMPILER_OPTIMIZATION_NONE", "-O0"},
    {"COMPILER_OPTIMIZATION_PERF", "-O2"},
    {"COMPILER_OPTIMIZATION_SIZE", "-Os"},
});

// A full sdkconfig repeats settings under their old names, and ESP-IDF then reads only the new.
Sdkconfig read_with_new_names(const std::string& path) {
    Sdkconfig renamed;
    if (path.empty()) return renamed;
    const Sdkconfig written = Sdkconfig::read(path);
    for (const auto& [option, value] : written.settings()) {
        const auto* old =
            std::ranges::find(kOldNames, option, [](auto& names) { return names.first; });
        if (old == kOldNames.end()) {
            renamed.set(option, value);
        } else if (!written.value(old->second)) {
            renamed.set(old->second, value);
        }
    }
    return renamed;
}

Option find_option(std::string_view name, const results::Chip& chip) {
    if (name == "MBEDTLS_LARGE_KEY_SOFTWARE_MPI") return {name, chip.mpi_bits <= 3072 ? "y" : "n"};
    const auto* known = std::ranges::find(kOptions, name, &Option::name);
    return known == kOptions.end() ? Option{name, "n"} : *known;
}

bool can_run_at(const results::Chip& chip, unsigned mhz) {
    return mhz != 0 && std::ranges::count(chip.clocks_mhz, mhz) != 0;
}

}  // namespace

Project Project::open(std::string_view chip_name, const ProjectOptions& options) {
    const results::Chip& chip = results::find_chip(chip_name);
    Sdkconfig settings = read_with_new_names(options.sdkconfig);
    for (const auto& [choice, level] : kLevels) {
        if (level == options.optimization) settings.set(choice, "y");
    }
    choose_accelerators(options.accelerators, settings);
    for (const AcceleratorOption& unit : named_accelerators(options.accelerators)) {
        if (!chip.has(unit.name))
            throw BadInput(fmt::format("the {} has no {} accelerator.", chip.name, unit.name));
    }
    if (options.cpu_mhz == 0) return {chip, settings};
    if (!can_run_at(chip, options.cpu_mhz)) {
        std::vector<unsigned> clocks(chip.clocks_mhz.begin(), chip.clocks_mhz.end());
        std::erase(clocks, 0U);
        throw BadInput(fmt::format("the {} cannot run at {} MHz. Try one of: {}.", chip.name,
                                   options.cpu_mhz, fmt::join(clocks, ", ")));
    }
    settings.set(fmt::format("ESP_DEFAULT_CPU_FREQ_MHZ_{}", options.cpu_mhz), "y");
    return {chip, settings};
}

bool Project::is_on(std::string_view option) const {
    return missing_for(option).empty();
}

std::vector<std::string> Project::missing_for(std::string_view name) const {
    const Option option = find_option(name, *chip_);
    std::vector<std::string> missing;
    for (const std::string_view need : option.needs) {
        if (need.empty()) continue;
        for (std::string& other : missing_for(need)) {
            if (std::ranges::count(missing, other) == 0) missing.push_back(std::move(other));
        }
    }
    if (settings_.value(name).value_or(std::string(option.fallback)) != "y")
        missing.emplace_back(name);
    return missing;
}

unsigned Project::number(std::string_view option) const {
    const std::string text =
        settings_.value(option).value_or(std::string(find_option(option, *chip_).fallback));
    if (const auto number = parse_number<unsigned>(text)) return *number;
    throw BadInput(fmt::format("CONFIG_{} should be a decimal number, and is {}.", option, text));
}

Project Project::with(std::string_view option) const {
    Project changed = *this;
    for (const std::string& missing : missing_for(option)) changed.settings_.set(missing, "y");
    return changed;
}

std::string Project::buffer_option(std::string_view direction) const {
    return fmt::format("MBEDTLS_SSL_{}_CONTENT_LEN",
                       is_on("MBEDTLS_ASYMMETRIC_CONTENT_LEN") ? direction : "MAX");
}

// The last of a choice wins, under its older names too: ESP32S3_DEFAULT_CPU_FREQ_240. ESP-IDF
// derives the number from the choice, so that counts only where no choice is made.
unsigned Project::asked_mhz() const {
    unsigned by_number = 0;
    for (const auto& [option, value] : settings_.settings() | std::views::reverse) {
        if (option.find("_DEFAULT_CPU_FREQ_") == std::string::npos) continue;
        const auto named = parse_number<unsigned>(option.substr(option.rfind('_') + 1));
        if (named && value == "y") return *named;
        if (!named) by_number = parse_number<unsigned>(value).value_or(0);
    }
    return by_number;
}

std::string Project::optimization() const {
    for (const auto& [option, value] : settings_.settings() | std::views::reverse) {
        for (const auto& [choice, level] : kLevels) {
            if (value == "y" && option == choice) return std::string(level);
        }
    }
    return "-Og";
}

Setup Project::setup() const {
    const unsigned mhz = can_run_at(*chip_, asked_mhz()) ? asked_mhz() : chip_->default_mhz;
    Setup setup{.chip = chip_,
                .cpu_mhz = static_cast<double>(mhz),
                .optimization = optimization(),
                .has_fixed_point_tables = is_on("MBEDTLS_ECP_FIXED_POINT_OPTIM"),
                .mpi_falls_back = is_on("MBEDTLS_LARGE_KEY_SOFTWARE_MPI"),
                .ecc_falls_back = is_on("MBEDTLS_ECC_OTHER_CURVES_SOFT_FALLBACK")};
    for (const AcceleratorOption& unit : kAcceleratorOptions) {
        if (chip_->has(unit.name) && is_on(unit.option)) setup.units.emplace(unit.name);
    }
    return setup;
}

std::vector<std::string> Project::caveats() const {
    std::vector<std::string> caveats;
    if (asked_mhz() != 0 && !can_run_at(*chip_, asked_mhz())) {
        caveats.push_back(fmt::format("The {} cannot run at {} MHz, so it has its default, {} MHz.",
                                      chip_->name, asked_mhz(), chip_->default_mhz));
    }
    if (chip_->core == "p4" && !is_on("ESP32P4_SELECTS_REV_LESS_V3")) {
        caveats.emplace_back(
            "The figures are for a P4 before revision 3, and ESP-IDF builds for a later one, which "
            "has a faster clock and more units.");
    }
    const bool is_tuned = std::ranges::any_of(settings_.settings(), [](const auto& setting) {
        return setting.first.starts_with("MBEDTLS_TUNING_") && setting.second == "y";
    });
    if (is_tuned) caveats.emplace_back("The figures leave out the CONFIG_MBEDTLS_TUNING options.");
    return caveats;
}

}  // namespace espbench::sdk
