// The commands that show the rows measured so far.
#pragma once

#include "console/session.hpp"
#include "console/words.hpp"

namespace espbench::console {

void report(Session& session, Words filters);
void export_results(Session& session, Words format);
void reset(Session& session, Words /*none*/);

}  // namespace espbench::console
