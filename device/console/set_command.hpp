#pragma once

#include "console/session.hpp"
#include "console/words.hpp"

namespace espbench::console {

// With no words it shows every setting, with one that setting, and with two it changes it.
void set(Session& session, Words words);

}  // namespace espbench::console
