#pragma once

#include <string_view>

// `defined(macro)` as a C++ constant. A macro that is not defined expands to its own name.
#define EB_IS_DEFINED(macro) (std::string_view(EB_QUOTED(macro)) != #macro)
#define EB_QUOTED(text) #text
