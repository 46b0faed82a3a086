// What the shells' scripts in packaging/ ask for with `espbench --complete WORD...`.
#pragma once

#include <span>
#include <string>

#include "cli/outline.hpp"

namespace espbench::cli {

// `words` follow the program's name, and the last is the one being typed, perhaps empty. The answer
// has a line for each candidate: the word, a tab and its description. Or it is the one line
// ":files", and the shell is to offer those.
std::string completions(const Outline& program, std::span<const std::string> words);

}  // namespace espbench::cli
