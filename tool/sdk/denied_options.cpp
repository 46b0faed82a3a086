#include "sdk/denied_options.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::sdk {
namespace {

struct KconfigOption {
    bool is_settable = false;  // Otherwise Kconfig derives it from others.
    std::string condition;     // What it depends on, as a Kconfig expression. Empty for nothing.
    std::string range;         // "1 to 17", or empty.
    std::vector<std::string> choice;  // If it is one of a choice, all of that choice's options.
};

// By name, without "CONFIG_".
using Kconfig = std::map<std::string, KconfigOption>;

using results::Json;

std::string text_member(const Json& node, const char* name) {
    const auto member = node.find(name);
    return member != node.end() && member->is_string() ? member->get<std::string>() : "";
}

// The options of a choice depend on "<choice NAME>", which stands for the choice's own condition.
std::string condition_of(const Json& node, const Json& parent) {
    std::string condition = text_member(node, "depends_on");
    const std::size_t start = condition.find("<choice");
    if (start == std::string::npos) return condition;
    const std::string outer = text_member(parent, "depends_on");
    condition.replace(start, condition.find('>', start) + 1 - start, outer);
    if (condition.ends_with(" && ")) condition.resize(condition.size() - 4);
    return condition;
}

// An option may be declared in several places, of which at most one has a prompt.
void add_option(const Json& node, const Json& parent, Kconfig& options) {
    KconfigOption& option = options[text_member(node, "name")];
    if (text_member(node, "title").empty()) return;
    option = {.is_settable = true, .condition = condition_of(node, parent), .range{}, .choice{}};
    if (const auto range = node.find("range"); range != node.end() && range->is_array())
        option.range = fmt::format("{} to {}", range->at(0).dump(), range->at(1).dump());
    if (text_member(parent, "type") != "choice") return;
    for (const Json& sibling : parent.at("children"))
        option.choice.push_back(text_member(sibling, "name"));
}

void add_options(const Json& nodes, const Json& parent, Kconfig& options) {
    for (const Json& node : nodes) {
        if (node.contains("name") && node.at("type") != "choice") add_option(node, parent, options);
        add_options(node.at("children"), node, options);
    }
}

Kconfig read_kconfig(const std::filesystem::path& menus) {
    const std::string text = read_file(menus, 64U << 20U);
    try {
        Kconfig options;
        add_options(results::parse_json(text), Json::object(), options);
        return options;
    } catch (const std::exception& error) {
        throw BadInput(fmt::format("'{}' is not ESP-IDF's: {}. Delete its build folder.",
                                   menus.string(), error.what()));
    }
}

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
                                         const std::filesystem::path& menus) {
    const Kconfig kconfig = read_kconfig(menus);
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
