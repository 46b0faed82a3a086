#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "cli/outline.hpp"
#include "link/device.hpp"

namespace espbench::cli {
namespace {

using Candidates = std::map<std::string, std::string>;  // With their descriptions.

constexpr const char* kFiles = ":files\n";

std::string matching(const Candidates& candidates, std::string_view typed) {
    std::string lines;
    for (const auto& [word, description] : candidates) {
        if (word.starts_with(typed)) lines += fmt::format("{}\t{}\n", word, description);
    }
    return lines;
}

// The Linux port's ids, as far as the end of the part that is being typed. If that is one filter
// already, the next parts follow it, or the shell would take the word for finished.
Candidates filters(std::string_view typed) {
    std::vector<link::CaseEntry> cases;
    try {
        cases = link::Device(link::start_host_device()).cases();
    } catch (const std::runtime_error&) {
        return {};  // A message would land in the middle of the user's line.
    }
    const auto cut_after = [&](std::size_t length) {
        Candidates found;
        for (const link::CaseEntry& entry : cases) {
            if (entry.id.starts_with(typed))
                found[entry.id.substr(0, entry.id.find_first_of("./", length))];
        }
        return found;
    };
    Candidates found = cut_after(typed.size());
    if (found.size() == 1) found.merge(cut_after(found.begin()->first.size() + 1));
    return found;
}

std::string values(const Parameter& parameter, std::string_view typed) {
    constexpr auto kPaths = std::to_array<std::string_view>({"FILE", "DIR", "PATH"});
    if (parameter.value == "FILTER") return matching(filters(typed), typed);
    Candidates candidates;
    for (const std::string& choice : parameter.choices) candidates[choice];
    if (parameter.value == "PORT") {
        if (typed.starts_with('/')) return kFiles;
        candidates["auto"];
        for (const std::string& port : link::serial_ports(link::Ports::usb)) candidates[port];
    }
    const bool is_path =
        parameter.flags.empty() || std::ranges::count(kPaths, parameter.value) != 0;
    return candidates.empty() && is_path ? kFiles : matching(candidates, typed);
}

// The empty flag finds a positional parameter.
const Parameter* taking_value(const Outline& command, std::string_view flag) {
    for (const Parameter& parameter : command.parameters) {
        const bool is_named =
            flag.empty() ? parameter.flags.empty() : std::ranges::count(parameter.flags, flag) != 0;
        if (is_named && !parameter.value.empty()) return &parameter;
    }
    return nullptr;
}

Candidates flags(const Outline& command) {
    Candidates candidates;
    for (const Parameter& parameter : command.parameters) {
        if (!parameter.flags.empty()) candidates[parameter.flags.back()] = parameter.description;
    }
    return candidates;
}

}  // namespace

std::string completions(const Outline& program, std::span<const std::string> words) {
    if (words.empty()) return "";
    const std::string& typed = words.back();
    if (words.size() > 1) {
        const auto command = std::ranges::find(program.commands, words.front(), &Outline::name);
        if (command != program.commands.end()) return completions(*command, words.subspan(1));
        const std::string& previous = words[words.size() - 2];
        const Parameter* option = previous.empty() ? nullptr : taking_value(program, previous);
        if (option != nullptr) return values(*option, typed);
    }
    if (typed.starts_with('-')) return matching(flags(program), typed);
    if (const Parameter* positional = taking_value(program, "")) return values(*positional, typed);
    if (program.commands.empty()) return matching(flags(program), typed);
    Candidates commands;
    for (const Outline& command : program.commands) commands[command.name] = command.summary;
    return words.size() == 1 ? matching(commands, typed) : "";
}

}  // namespace espbench::cli
