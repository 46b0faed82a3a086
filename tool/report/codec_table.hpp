// The codecs' rows, and a logger's whole message, for a terminal.
#pragma once

#include <span>

#include "advice/findings/findings.hpp"
#include "core/text.hpp"

namespace espbench::report {

// Each prints nothing if there are none.
void print_codecs(Writer& out, const results::ResultFile& file);
void print_whole_messages(Writer& out, std::span<const advice::findings::WholeMessage> messages);

}  // namespace espbench::report
