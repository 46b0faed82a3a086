#include "sdk/denied_options.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"

namespace espbench::sdk {
namespace {

// A hexadecimal option may be written in either case, and without its "0x".
bool is_same_value(std::string_view asked, std::string_view granted) {
    if (!granted.starts_with("0x")) return asked == granted;
    if (starts_ignoring_case(asked, "0x")) asked.remove_prefix(2);
    return parse_number<std::uint64_t>(asked, 16) ==
           parse_number<std::uint64_t>(granted.substr(2), 16);
}

// Of a choice's options the last one that is turned on counts, as when --cpu-mhz follows a file.
bool is_superseded(const std::string& option, const KconfigOption& known, const Sdkconfig& asked) {
    std::string last;
    for (const auto& [other, value] : asked.settings()) {
        if (value == "y" && std::ranges::count(known.choice, other) != 0) last = other;
    }
    return !last.empty() && last != option;
}

std::string reason_for(const KconfigOption& known, const std::string& asked,
                       const std::optional<std::string>& granted) {
    if (!known.is_settable) return "Kconfig derives it from other options";
    if (asked == "n" && granted == "y")
        return known.choice.empty() ? "another option turns it on"
                                    : "turn on another of its choice";
    if (granted && !known.range.empty())
        return fmt::format("it stays {}, and its range is {}", *granted, known.range);
    if (!granted && !known.condition.empty()) return "it needs " + known.condition;
    return "it stays " + granted.value_or("n");
}

}  // namespace

std::vector<DeniedOption> denied_options(const Request& request, const Sdkconfig& configured,
                                         const Kconfig& kconfig) {
    // Only ESP-IDF writes this one. Its files repeat all that Kconfig derives, which nobody asked
    // for.
    const bool is_whole_file = request.users.is_on("IDF_CMAKE");
    std::vector<DeniedOption> denied;
    std::vector<DeniedOption> unknown;
    for (const auto& [option, value] : request.asked.settings()) {
        const auto granted = configured.value(option);
        if (is_same_value(value, granted.value_or("n"))) continue;
        const auto known = kconfig.find(option);
        if (request.settings.value(option) != value) {
            denied.push_back({option, value, "espbench never builds with that"});
        } else if (known != kconfig.end()) {
            if (is_whole_file && !known->second.is_settable) continue;
            if (is_superseded(option, known->second, request.settings)) continue;
            denied.push_back({option, value, reason_for(known->second, value, granted)});
        } else if (granted) {
            // ESP-IDF repeats each setting under its old names.
            denied.push_back({option, value, "it has a new name, and stays " + *granted});
        } else if (request.users.value(option) == value) {
            // Of espbench's own fragments, such an option is meant for another ESP-IDF.
            unknown.push_back(
                {option, value, "the firmware has no such option, for this chip and ESP-IDF"});
        }
    }
    denied.insert(denied.end(), unknown.begin(), unknown.end());
    return denied;
}

}  // namespace espbench::sdk
