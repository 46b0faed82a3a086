#pragma once

#include "console/session.hpp"
#include "console/words.hpp"

namespace espbench::console {

// With no words it shows every setting, with one that setting, and with two it changes it.
void set(Session& session, Words words);

// Whether `set` has that name, beside the access settings.
bool is_session_setting(std::string_view name);

}  // namespace espbench::console
