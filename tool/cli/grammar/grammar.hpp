// The command line's grammar. Only this folder and main.cpp see CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace espbench::cli {

// What the parsed command line asks for. It returns the exit status.
using Action = std::function<int()>;

void add_advice_commands(CLI::App& app, Action& action);
void add_device_commands(CLI::App& app, Action& action);
void add_report_command(CLI::App& app, Action& action);
void add_results_commands(CLI::App& app, Action& action);

// Adds a subcommand whose options live as long as the parser.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* summary, int (*carry_out)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, summary);
    command->callback([=, &action] { action = [=] { return carry_out(*options); }; });
    return {*command, *options};
}

inline void add_only_option(CLI::App& command, std::vector<std::string>& filters) {
    command.add_option("--only", filters, "Only the rows that match; repeatable")
        ->type_name("FILTER")
        ->allow_extra_args(false);
}

inline CLI::Validator one_of(const std::vector<std::string>& choices) {
    return CLI::IsMember(choices, CLI::ignore_case);
}

inline CLI::Validator not_empty() {
    return {[](const std::string& value) { return value.empty() ? "it is empty" : ""; }, ""};
}

// CLI::Range would let "nan" through.
inline CLI::Validator number_from(double lowest, double highest) {
    return {[=](std::string& text) {
                if (text.ends_with('%')) text.pop_back();
                char* end = nullptr;
                const double number = std::strtod(text.c_str(), &end);
                if (!text.empty() && *end == '\0' && number >= lowest && number <= highest)
                    return std::string();
                return fmt::format("'{}' should be a number from {} to {}", text, lowest, highest);
            },
            ""};
}

}  // namespace espbench::cli
