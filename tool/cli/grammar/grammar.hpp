// The command line's grammar. Only this folder and main.cpp see CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "advice/check/budget.hpp"
#include "cli/outline.hpp"
#include "runner/run.hpp"
#include "sdk/project.hpp"
#include "support/errors.hpp"

namespace espbench::cli {

// What the parsed command line asks for. It returns the exit status.
using Action = std::function<int()>;

void add_advice_commands(CLI::App& app, Action& action);
void add_device_commands(CLI::App& app, Action& action);
void add_firmware_commands(CLI::App& app, Action& action);
void add_results_commands(CLI::App& app, Action& action);

Outline outline_of(const CLI::App& app);

// Adds a subcommand whose options live as long as the parser.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* summary, int (*carry_out)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, summary);
    command->callback([=, &action] { action = [=] { return carry_out(*options); }; });
    return {*command, *options};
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

// The help calls its value `type`: "FILE".
CLI::Option* add_value(CLI::App& command, const char* flags, auto& value, const char* type,
                       const char* help) {
    return command.add_option(flags, value, help)->type_name(type);
}

// The same, for a value that must not be empty.
CLI::Option* add_text(CLI::App& command, const char* flags, auto& value, const char* type,
                      const char* help) {
    const auto complaint = [](const std::string& text) {
        return text.empty() ? "it is empty" : "";
    };
    return add_value(command, flags, value, type, help)->check(CLI::Validator(complaint, ""));
}

CLI::Option* add_choice(CLI::App& command, const char* flags, auto& value,
                        const std::vector<std::string>& choices, const char* help) {
    return command.add_option(flags, value, help)
        ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

// `parse` gives the value, or throws BadInput.
CLI::Option* add_quantity(CLI::App& command, const char* name, auto& quantity, auto parse,
                          const char* type, const char* help) {
    const auto take = [&quantity, parse, name](const std::string& text) {
        try {
            quantity = parse(text);
        } catch (const BadInput& refusal) {
            throw CLI::ValidationError(name, refusal.what());
        }
    };
    return command.add_option_function<std::string>(name, take, help)->type_name(type);
}

// Options that several commands share.

inline void add_only_option(CLI::App& command, std::vector<std::string>& filters) {
    add_value(command, "--only", filters, "FILTER", "Only the rows that match; repeatable")
        ->allow_extra_args(false);
}

CLI::Option* add_clock_option(CLI::App& command, auto& cpu_mhz) {
    return add_value(command, "--cpu-mhz", cpu_mhz, "N", "The clock")
        ->check(CLI::Range(1, 1000).description(""));
}

CLI::Option* add_accelerators_option(CLI::App& command, auto& units) {
    return add_text(command, "--accelerators", units, "LIST",
                    "on, off, or those to turn on: aes,sha,mpi,ecc,gcm,ecdsa");
}

// --sdkconfig, and the two that it returns, which override the file.
std::vector<CLI::Option*> add_project_options(CLI::App& command, sdk::ProjectOptions& options);
CLI::Option* add_idf_option(CLI::App& command, sdk::ProjectOptions& options);

// Reports, the battery and updates.
void add_budget_options(CLI::App& command, advice::Usage& usage);

// For the findings on storage.
void add_data_rate_option(CLI::App& command, std::optional<double>& bytes_per_s);

// Which cases, how many samples, and the lab or the user's server.
void add_measuring_options(CLI::App& command, runner::Plan& plan);

}  // namespace espbench::cli
