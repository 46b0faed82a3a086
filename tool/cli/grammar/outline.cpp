#include "cli/grammar/grammar.hpp"
#include "core/text.hpp"

namespace espbench::cli {
namespace {

// CLI11 describes a value by its type and then its checks: "TEXT:{host,rv32}".
void read_type(std::string_view type, Parameter& parameter) {
    parameter.value = take_until(type, ':');
    if (parameter.value == "UINT" || parameter.value == "INT") parameter.value = "N";
    take_until(type, '{');
    for (std::string_view choices = take_until(type, '}'); !choices.empty();)
        parameter.choices.emplace_back(take_until(choices, ','));
}

Parameter parameter_of(const CLI::Option& option) {
    Parameter parameter;
    for (const std::string& name : option.get_snames()) parameter.flags.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) parameter.flags.push_back("--" + name);
    if (option.get_items_expected_max() > 0) read_type(option.get_type_name(), parameter);
    if (parameter.flags.empty()) parameter.value = option.get_name();
    parameter.description = option.get_description();
    if (!parameter.value.empty()) parameter.default_value = option.get_default_str();
    parameter.is_required = option.get_required();
    parameter.takes_many = option.get_allow_extra_args();
    return parameter;
}

}  // namespace

Outline outline_of(const CLI::App& app) {
    Outline outline{app.get_name(), app.get_description(), app.get_footer(), {}, {}};
    // An empty group is CLI11's way to hide something.
    const auto is_shown = [](const auto* part) { return !part->get_group().empty(); };
    for (const CLI::Option* option : app.get_options(is_shown))
        outline.parameters.push_back(parameter_of(*option));
    for (const CLI::App* command : app.get_subcommands(is_shown))
        outline.commands.push_back(outline_of(*command));
    return outline;
}

}  // namespace espbench::cli
