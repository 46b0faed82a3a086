#include "sdk/caveats.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.hpp"
#include "support/strings.hpp"

namespace espbench::sdk {
namespace {

using Setting = std::pair<std::string_view, std::string_view>;

constexpr auto kUnfollowed = std::to_array<Setting>({
    {"ESP_TLS_USING_MBEDTLS", "n"},
    {"MBEDTLS_AES_USE_PSEUDO_ROUND_FUNC", "y"},
    {"MBEDTLS_CUSTOM_MEM_ALLOC", "y"},
    {"MBEDTLS_ECDSA_DETERMINISTIC", "n"},
    {"MBEDTLS_ECP_RESTARTABLE", "y"},
    {"MBEDTLS_IRAM_8BIT_MEM_ALLOC", "y"},
    {"MBEDTLS_SSL_VARIABLE_BUFFER_LENGTH", "y"},
    {"MBEDTLS_USE_CRYPTO_ROM_IMPL", "y"},
    {"PM_ENABLE", "y"},
    {"SPIRAM_FETCH_INSTRUCTIONS", "y"},
});

// The oldest Mbed TLS whose work the model has counted.
constexpr Version kCountedMbedTls{3, 6, 0};

std::optional<std::string> caveat_on_version(Version idf) {
    const Version oldest = known_series().front().last;
    const Version newest = known_series().back().last;
    const auto is_beyond = [&](const char* side, Version nearest) {
        return fmt::format(
            "ESP-IDF {} is {} than any that espbench knows, so it is taken for {}, and may differ.",
            version_name(idf), side, series_name(nearest));
    };
    if (idf < oldest && !is_same_series(idf, oldest)) return is_beyond("older", oldest);
    if (idf > newest && !is_same_series(idf, newest)) return is_beyond("newer", newest);
    const auto is_its = [&](const Series& series) { return is_same_series(series.last, idf); };
    if (std::ranges::none_of(known_series(), is_its)) {
        return fmt::format("espbench does not know ESP-IDF {}, and takes it for the series before.",
                           version_name(idf));
    }
    if (mbedtls_version(idf) >= kCountedMbedTls) return std::nullopt;
    return fmt::format("ESP-IDF {} has Mbed TLS {}, whose time and heap are taken from {}'s.",
                       version_name(idf), series_name(mbedtls_version(idf)),
                       series_name(kCountedMbedTls));
}

}  // namespace

std::vector<std::string> caveats_on_file(const ProjectFile& file, const Project& project,
                                         bool is_version_commanded) {
    std::vector<std::string> caveats;
    if (!file.chip.empty() && file.chip != project.chip().name) {
        caveats.push_back(fmt::format(
            "The sdkconfig is for the {}, so its flash and that chip's own defaults are left out.",
            printable(file.chip)));
    }
    if (file.is_release_guessed && !is_version_commanded) {
        caveats.push_back(fmt::format(
            "The sdkconfig does not name its release. Its options are those of ESP-IDF {}, so it "
            "is taken for {}: --idf names another.",
            series_name(project.idf()), version_name(project.idf())));
    }
    // A whole file has only what its menu has, and an accelerator is wished for where there is one.
    std::vector<std::string> ignored;
    for (const Option& option : project.options()) {
        const auto value = file.settings.value(option.name);
        if (!file.is_whole && option.is_fixed && option.unit.empty() && value &&
            *value != option.value)
            ignored.push_back(fmt::format("CONFIG_{}={}", option.name, *value));
    }
    for (const auto& [option, value] : file.settings.settings()) {
        if (file.is_whole || !option.ends_with("_DEFAULT_CPU_FREQ_MHZ")) continue;
        const unsigned mhz = parse_number<unsigned>(value).value_or(0);
        if (mhz == project.setup().cpu_mhz) continue;
        const bool is_possible =
            mhz != 0 && std::ranges::count(project.chip().clocks_mhz, mhz) != 0;
        caveats.push_back(fmt::format(
            "ESP-IDF ignores CONFIG_{}.{}", option,
            is_possible ? fmt::format(" For that clock, set {}.", project.clock_line(mhz)) : ""));
    }
    if (!ignored.empty()) {
        caveats.push_back(fmt::format("ESP-IDF {} on the {} does not follow {}.",
                                      version_name(project.idf()), project.chip().name,
                                      listed(ignored, "or")));
    }
    return caveats;
}

std::vector<std::string> caveats_on_build(const Project& project) {
    std::vector<std::string> caveats;
    if (project.chip().core == "p4" && !project.is_on("ESP32P4_SELECTS_REV_LESS_V3")) {
        caveats.emplace_back(
            "The figures are for a P4 before revision 3, and ESP-IDF builds for a later one, which "
            "has a faster clock and more units.");
    }
    for (const auto& [option, value] : kUnfollowed) {
        if (project.value(option) == value)
            caveats.push_back(fmt::format("The figures leave out CONFIG_{}={}.", option, value));
    }
    if (const auto caveat = caveat_on_version(project.idf())) caveats.push_back(*caveat);
    return caveats;
}

bool is_unfollowed(std::string_view option) {
    return std::ranges::count(kUnfollowed, option, &Setting::first) != 0;
}

}  // namespace espbench::sdk
