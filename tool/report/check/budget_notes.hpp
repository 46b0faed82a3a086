// What a verdict's budget rests on, in words.
#pragma once

#include <string>

#include "report/check/phrases.hpp"

namespace espbench::report::verdicts {

// The first chip's that has one, or null.
const Charge* any_charge(const Verdict& verdict);
const Download* any_download(const Verdict& verdict);

// "Days on 2000 mAh, with a report every 10 min".
std::string battery_title(const Charge& charge);
// "An update of 1.50 MB".
std::string update_title(const Download& download);

// Each of these is empty for a chip that has no such figure.
// "joining 80 %, handshake 15 %, ...", of the best way, the greatest first.
std::string breakdown_of(const ChipVerdict& chip);
std::string currents_of(const ChipVerdict& chip);
std::string link_of(const ChipVerdict& chip);
// Empty too where both of its times are the datasheet's.
std::string flash_of(const ChipVerdict& chip);

// The time to join, and what a datasheet's current leaves out.
std::string battery_caveat(const Charge& charge);

}  // namespace espbench::report::verdicts
