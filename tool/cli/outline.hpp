// The command line as plain data. Shell completion and the manual page both come from it, and it
// comes from the parser, so neither can miss a command or an option.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace espbench::cli {

struct Parameter {
    std::vector<std::string> flags;    // "-o", "--output". A positional one has none.
    std::string value;                 // What it takes: "FILE". Empty for a switch.
    std::vector<std::string> choices;  // Empty unless the value is one of a few words.
    std::string description;
    std::string default_value;
    bool is_required = false;
    bool takes_many = false;
};

struct Outline {
    std::string name;
    std::string summary;
    std::string footer;
    std::vector<Parameter> parameters;
    std::vector<Outline> commands;
};

// What the shells' scripts in packaging/ ask for with `espbench --complete WORD...`.
// `words` follow the program's name, and the last is the one being typed, perhaps empty. The answer
// has a line for each candidate: the word, a tab and its description. Or it is the one line
// ":files", and the shell is to offer those.
std::string completions(const Outline& program, std::span<const std::string> words);

// espbench(1), in the roff of man(7). The build saves what `espbench --manual` prints.
std::string manual_page(const Outline& program, std::string_view version);

}  // namespace espbench::cli
