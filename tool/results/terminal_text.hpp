#pragma once

#include <string>
#include <string_view>

namespace espbench::results {

// What a program printed, less what a terminal, a shell or an editor added: a byte-order mark,
// PowerShell's UTF-16, carriage returns, colour codes, and a timestamp at the start of each line.
// Lines keep their numbers.
std::string as_printed(std::string_view captured);

}  // namespace espbench::results
