// The one place where a text file's bytes become text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace espbench {

// UTF-8 with no byte-order marks, in which every line end is '\n'. Bytes that start with UTF-16's
// mark are converted, and any others are kept. Nothing if they have that mark and are not UTF-16.
std::optional<std::string> plain_text(std::string_view bytes);

// The cause to give the user when it returns nothing.
inline constexpr const char* kNotUtf16 = "it starts as UTF-16 does, and is not";

// Web pages put it in place of a space.
inline constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

}  // namespace espbench
