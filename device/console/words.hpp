#pragma once

#include <span>
#include <string_view>

#include "core/fixed_vector.hpp"
#include "core/result.hpp"

namespace espbench::console {

using Words = std::span<const std::string_view>;
using WordList = FixedVector<std::string_view, 32>;

// Splits a line at spaces. A word that starts with ' or " runs to the next such quote and may hold
// spaces and the other quote. The words point into `line`.
Result<WordList> split_words(std::string_view line);

}  // namespace espbench::console
