// The commands that choose cases and measure them.
#pragma once

#include "console/session.hpp"
#include "console/words.hpp"

namespace espbench::console {

// Whether each filter selects a case. If not, it says which does not and what to try.
bool check_filters(Session& session, Words filters);

void list(Session& session, Words filters);
void run(Session& session, Words filters);
void run_crypto(Session& session, Words groups);

}  // namespace espbench::console
