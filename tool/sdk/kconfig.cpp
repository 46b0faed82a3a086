#include "sdk/kconfig.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "results/json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::sdk {
namespace {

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

}  // namespace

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

}  // namespace espbench::sdk
