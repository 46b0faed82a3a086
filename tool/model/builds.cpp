#include "model/builds.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/counts.hpp"
#include "sdk/component.hpp"
#include "sdk/rv32_image.hpp"
#include "support/errors.hpp"

namespace espbench::model {
namespace {

// Those that an image can follow.
const sdk::Sdkconfig& stock_options() {
    static const sdk::Sdkconfig stock =
        sdk::Sdkconfig::read(sdk::source_tree() / "firmware/sdkconfig.stock");
    return stock;
}

void check_component_builds(const sdk::Project& project) {
    const auto is_on = [&](std::string_view hook) { return sdk::has_hook(project, hook); };
    if (std::ranges::none_of(sdk::kHooks, is_on) || sdk::component_builds_with(project.idf()))
        return;
    throw BadInput(
        fmt::format("the component mbedtls_tuning does not build with ESP-IDF {}. Leave its "
                    "options out, or give another --idf.",
                    sdk::series_name(project.idf())));
}

std::vector<std::string> hook_lines(const sdk::Project& project) {
    check_component_builds(project);
    std::vector<std::string> lines;
    for (const std::string_view hook : sdk::kHooks) {
        if (sdk::has_hook(project, hook))
            lines.push_back(fmt::format("CONFIG_{}{}=y", sdk::kComponentPrefix, hook));
    }
    return lines;
}

std::vector<std::string> further_settings(const sdk::Project& project) {
    std::vector<std::string> lines;
    for (const auto& [option, usual] : stock_options().settings()) {
        const std::string value = project.value(option).value_or(usual);
        if (option.starts_with(sdk::kComponentPrefix) && value != usual &&
            std::ranges::count(sdk::kHooks, option.substr(sdk::kComponentPrefix.size())) == 0)
            lines.push_back(fmt::format("CONFIG_{}={}", option, value));
    }
    if (project.idf() < sdk::Version{6, 0, 0} || lines.empty()) return lines;
    throw BadInput(fmt::format(
        "{} is for Mbed TLS 3.6, and ESP-IDF 6 has Mbed TLS 4. Leave it out.", lines.front()));
}

}  // namespace

std::vector<std::string> build_options(std::string_view optimization, bool has_fixed_point_tables) {
    std::vector<std::string> lines;
    if (optimization == "-Os") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_SIZE=y");
    if (optimization == "-O2") lines.emplace_back("CONFIG_COMPILER_OPTIMIZATION_PERF=y");
    if (has_fixed_point_tables) lines.emplace_back("CONFIG_MBEDTLS_ECP_FIXED_POINT_OPTIM=y");
    return lines;
}

std::vector<std::string> build_options(const sdk::Project& project) {
    const sdk::Setup setup = project.setup();
    if (setup.optimization == "-O0")
        throw BadInput("the model has no prices for a build with -O0. Try one of: -Og, -Os, -O2.");
    std::vector<std::string> lines =
        build_options(setup.optimization, setup.has_fixed_point_tables);
    const sdk::Sdkconfig& stock = stock_options();
    const auto follow = [&](const std::string& option, const std::string& value) {
        if (stock.value(option) != value)
            lines.push_back(fmt::format("CONFIG_{}={}", option, value));
    };
    // TLS 1.3 takes about 3 kB in a handshake of TLS 1.2 too.
    for (const char* option : {"MBEDTLS_ECP_NIST_OPTIM", "MBEDTLS_SSL_KEEP_PEER_CERTIFICATE",
                               "MBEDTLS_SSL_PROTO_TLS1_3"})
        follow(option, project.is_on(option) ? "y" : "n");
    for (const char* direction : {"IN", "OUT"}) {
        follow(fmt::format("MBEDTLS_SSL_{}_CONTENT_LEN", direction),
               std::to_string(project.number(project.buffer_option(direction))));
    }
    for (const auto& more : {hook_lines(project), further_settings(project)})
        lines.insert(lines.end(), more.begin(), more.end());
    return lines;
}

sdk::TrialBuild trial_build(const sdk::Project& project) {
    const sdk::Setup setup = project.setup();
    check_component_builds(project);
    return {setup.optimization == "-O0" ? "-Og" : setup.optimization, setup.has_fixed_point_tables,
            further_settings(project)};
}

std::vector<std::string> build_options_with_offer(const sdk::Project& project) {
    std::vector<std::string> lines = build_options(project);
    for (const sdk::Option& option : project.options()) {
        const std::string line = fmt::format("CONFIG_{}=n", option.name);
        const bool is_offered = !option.words.empty() && option.name != "MBEDTLS_SHA3_C";
        if (is_offered && stock_options().is_on(option.name) && !project.is_on(option.name) &&
            std::ranges::count(lines, line) == 0)
            lines.push_back(line);
    }
    return lines;
}

std::vector<std::vector<std::string>> packaged_builds() {
    std::vector<std::vector<std::string>> builds{sdk::tuned_lines()};
    for (const std::string_view level : kCountedLevels) {
        std::vector<std::string> lines = build_options(level, false);
        builds.push_back(lines);
        lines.emplace_back("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=n");  // As ESP-IDF has it by default.
        builds.push_back(lines);
    }
    return builds;
}

std::vector<sdk::TrialBuild> packaged_trials() {
    std::vector<sdk::TrialBuild> builds;
    for (const std::string_view level : kCountedLevels) {
        for (const bool has_tables : {false, true})
            builds.push_back({std::string(level), has_tables});
    }
    return builds;
}

}  // namespace espbench::model
