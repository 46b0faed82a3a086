// The findings on what a message costs. Each function gives its own, if the figures support it.
#pragma once

#include <optional>
#include <string>

#include "advice/findings/codecs/rows.hpp"

namespace espbench::advice::findings::codecs {

// formats.cpp
std::optional<Finding> leanest_format(Load load, const Figures& figures);
std::optional<Finding> quickest_format(Load load, const Figures& figures);
std::optional<Finding> format_in_a_line(const Figures& figures);

// compression.cpp
std::optional<Finding> worth_of_compressing(const std::string& algorithm, const Figures& figures);
std::optional<Finding> binary_against_compressed(const Figures& figures);
std::optional<Finding> compression_in_a_line(const Figures& figures);

// by_hand.cpp
std::optional<Finding> formatting_by_hand(const Figures& figures);

// whole_message.cpp
std::optional<Finding> largest_part_of_a_message(const Figures& figures);

}  // namespace espbench::advice::findings::codecs
