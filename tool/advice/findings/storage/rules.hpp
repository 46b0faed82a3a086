// The findings on where a logger's bytes go. A run can have several media, so each rule may say
// several things.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "advice/findings/storage/media.hpp"

namespace espbench::advice::findings::storage {

struct Statement {
    std::string about;  // The medium's kind. Runs' statements about the same one are set together.
    Finding finding;
    Phrase step = {};  // For a logger's recommendation, if it belongs there.
};

using Statements = std::vector<Statement>;

// writing.cpp
Statements faulty_media(const Figures& figures);
Statements block_sizes(const Figures& figures);
Statements flush_intervals(const Figures& figures);

// buffers.cpp
Statements stall_buffers(const Figures& figures, DataRate data_rate);

// clocks.cpp
Statements card_clocks(const Figures& figures);
Statements w5500_clock(const Figures& figures);

// wear.cpp
Statements flash_life(const Figures& figures, DataRate data_rate);

// updates.cpp
Statements limit_of_an_update(const Figures& figures);

}  // namespace espbench::advice::findings::storage
