#pragma once

#include <string>
#include <string_view>

#include "advice/tune/tuning.hpp"

namespace espbench::advice {

// The ranked list, for a terminal.
std::string describe(const Tuning& tuning);

// The combination as a fragment of an sdkconfig, with the price of each line beside it.
std::string fragment(const Tuning& tuning);

// Whether a file's text is empty, or a fragment to which the user has added no setting.
bool may_replace(std::string_view text);

}  // namespace espbench::advice
