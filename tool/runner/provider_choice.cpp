// What --provider means.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/catalog.hpp"
#include "runner/selection.hpp"
#include "support/errors.hpp"
#include "support/strings.hpp"

namespace espbench::embedded {
extern const std::string_view kProviders;  // device/crypto/providers.txt
}

namespace espbench::runner {
namespace {

using link::CaseEntry;

constexpr std::string_view kDefaultLibrary = "mbedtls";

void drop_repeats(std::vector<CaseEntry>& cases) {
    std::set<std::string_view> optional;
    for (const auto& row : rows_of(embedded::kProviders)) optional.insert(row[0]);
    std::set<std::string> served;
    for (const CaseEntry& entry : cases) {
        if (entry.provider == kDefaultLibrary) served.insert(entry.id);
    }
    std::erase_if(cases, [&](const CaseEntry& entry) {
        return optional.contains(entry.provider) && served.contains(entry.id);
    });
}

std::string explain_absence(const std::string& name, const std::set<std::string>& present) {
    std::vector<std::string_view> absent;
    for (const auto& row : rows_of(embedded::kProviders)) {
        const bool is_program = row[1] == "program";
        if (!is_program && !present.contains(std::string(row[0]))) absent.push_back(row[0]);
        if (!equals_ignoring_case(name, row[0])) continue;
        if (is_program) {
            return fmt::format(
                "{} Run 'make build PROVIDERS=all', then pass --program "
                "build/bin/espbench-device-{}.",
                fmt::join(row.begin() + 2, row.end(), " "), row[0]);
        }
        return fmt::format(
            "{} is not built into the target. For the host and rv32, run 'make build "
            "PROVIDERS=all'; for a board, build with {}.",
            row[0], row[2]);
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

bool asks_for_optional_library(const Selection& selection) {
    return std::ranges::any_of(selection.providers, [](const std::string& name) {
        const auto is_named = [&](const auto& row) { return equals_ignoring_case(name, row[0]); };
        return equals_ignoring_case(name, "all") ||
               std::ranges::any_of(rows_of(embedded::kProviders), is_named);
    });
}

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

}  // namespace espbench::runner
