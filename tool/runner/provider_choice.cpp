#include "runner/provider_choice.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "core/catalog.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

using link::CaseEntry;

constexpr std::string_view kDefaultLibrary = "mbedtls";
constexpr std::array<std::string_view, 2> kOptionalLibraries{"wolfssl", "libsodium"};

void drop_repeats(std::vector<CaseEntry>& cases) {
    std::set<std::string> served;
    for (const CaseEntry& entry : cases) {
        if (entry.provider == kDefaultLibrary) served.insert(entry.id);
    }
    std::erase_if(cases, [&](const CaseEntry& entry) {
        return std::ranges::count(kOptionalLibraries, entry.provider) != 0 &&
               served.contains(entry.id);
    });
}

std::string explain_absence(const std::string& name, const std::set<std::string>& present) {
    if (equals_ignoring_case(name, "mbedtls4")) {
        return "Mbed TLS 4 is another build of the provider mbedtls. Run 'make build "
               "PROVIDERS=all', then pass --program build/bin/espbench-device-mbedtls4.";
    }
    std::vector<std::string_view> absent;
    for (const std::string_view library : kOptionalLibraries) {
        if (equals_ignoring_case(name, library)) {
            return fmt::format(
                "{0} is not built into the target. For the host and rv32, run 'make build "
                "PROVIDERS=all'; for a board, build with firmware/sdkconfig.{0}.",
                library);
        }
        if (!present.contains(std::string(library))) absent.push_back(library);
    }
    std::vector<std::string> choices(present.begin(), present.end());
    std::ranges::sort(choices, {}, [](const std::string& choice) {
        return std::pair(choice != kDefaultLibrary, choice);
    });
    return fmt::format(
        "the target has no provider '{}'. Try one of: all, {}{}", name, fmt::join(choices, ", "),
        absent.empty() ? "" : fmt::format(". Not built in: {}", fmt::join(absent, ", ")));
}

}  // namespace

void keep_providers(const std::vector<std::string>& wanted, std::vector<CaseEntry>& cases) {
    if (wanted.empty()) return drop_repeats(cases);
    std::set<std::string> present;
    for (const CaseEntry& entry : cases) present.insert(entry.provider);
    std::set<std::string> kept{std::string(kPlatformProvider)};
    for (const std::string& name : wanted) {
        const auto found = std::ranges::find_if(
            present, [&](const std::string& known) { return equals_ignoring_case(name, known); });
        if (equals_ignoring_case(name, "all")) {
            kept.insert(present.begin(), present.end());
        } else if (found != present.end()) {
            kept.insert(*found);
        } else {
            throw BadInput(explain_absence(name, present));
        }
    }
    std::erase_if(cases, [&](const CaseEntry& entry) { return !kept.contains(entry.provider); });
}

}  // namespace espbench::cli
