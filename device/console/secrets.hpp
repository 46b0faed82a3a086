#pragma once

#include <string_view>

namespace espbench::console {

// Whether the next character after `line`, which is being typed, may be part of a secret.
bool expects_a_secret(std::string_view line);

// What an error may quote of a word that is not known: of NAME=VALUE, the name.
std::string_view without_value(std::string_view word);

}  // namespace espbench::console
