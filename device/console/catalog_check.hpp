#pragma once

#include "console/session.hpp"
#include "core/text.hpp"

namespace espbench::console {

// Why the session's suites cannot be served, or nothing. Each case needs a name that is one word,
// and its own: rows would otherwise stand for one another.
Text<160> find_fault(Session& session);

}  // namespace espbench::console
