#pragma once

#include <string_view>

namespace espbench::console {

// Whether the next character after `line`, which is being typed, may be part of a secret.
bool expects_a_secret(std::string_view line);

}  // namespace espbench::console
