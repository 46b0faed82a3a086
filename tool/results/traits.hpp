// A row's role and parameters (core/traits.hpp).
#pragma once

#include <string>
#include <string_view>

#include "core/traits.hpp"

namespace espbench::results {

using Traits = TraitsOf<std::string>;

// From "aead algorithm=aes128-gcm action=seal". No role is stated if any of it is unknown.
Traits parse_traits(std::string_view text);

// For a row that states no role: one of an earlier release, of an imported log, or of a user's
// case that declares none. Nothing else looks inside an id.
Traits traits_from_id(std::string_view id);

}  // namespace espbench::results
