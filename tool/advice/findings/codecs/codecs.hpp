// What a report's runs say of formats, compression and a logger's whole message.
#pragma once

#include <functional>
#include <span>

#include "advice/findings/witnesses.hpp"

namespace espbench::advice::findings::codecs {

struct CodecQuestion {
    const char* title;
    const char* label;  // Of its decision.
    std::function<std::optional<Finding>(const Figures&)> apply;
};

std::vector<CodecQuestion> questions();
// For an answer that has no room for those: two, with a line each.
std::vector<CodecQuestion> questions_in_short();

// For the overview, with a cell for each run.
std::vector<results::Grid::Line> headlines(std::span<const Witness* const> runs);

// Nothing without a chip's times for an encoder and for the cipher.
std::optional<WholeMessage> whole_message(const Witness& run);
// How to get that, for a run that has encoders and lacks it. Otherwise empty.
std::string how_to_get_a_whole_message(const Witness& run);

}  // namespace espbench::advice::findings::codecs
