#pragma once

#include <string>
#include <string_view>

namespace espbench::report {

// UTF-8 text as the content or the quoted attribute of an XML or HTML element.
std::string markup_escaped(std::string_view text);

}  // namespace espbench::report
