#pragma once

#include <string>
#include <string_view>

namespace espbench::results {

// What a program printed, as plain_text(), less what a terminal or a web page added: colour codes,
// no-break spaces, and a timestamp at the start of each line. Lines keep their numbers.
std::string as_printed(std::string_view captured);

}  // namespace espbench::results
