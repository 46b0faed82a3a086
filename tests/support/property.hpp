// For property tests. RapidCheck's glue needs GoogleTest to come first.
#pragma once

#include "support/expect.hpp"
// clang-format off
#include <rapidcheck/gtest.h>
// clang-format on
