// The command line as plain data. Shell completion and the manual page both come from it, and it
// comes from the parser, so neither can miss a command or an option.
#pragma once

#include <string>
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

}  // namespace espbench::cli
