// A verdict's figures in words. They hold a user's text as it is: the view escapes it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "advice/check/verdict.hpp"
#include "support/strings.hpp"

namespace espbench::report::verdicts {

using advice::Bounded;
using advice::Charge;
using advice::ChipVerdict;
using advice::Costs;
using advice::Download;
using advice::Improvement;
using advice::Verdict;

inline constexpr const char* kUnknown = "unknown";

const char* word_for(advice::Answer answer);
const char* word_for(advice::Reason::Weight weight);
const char* word_for(Download::Limit limit);
// "with PEM".
const char* with_trust(advice::Trust trust);
// "yes", or "no with the bundle, yes with PEM".
std::string answer_of(const ChipVerdict& chip);

// "TLS 1.2, SUITE, GROUP".
std::string handshake_of(const Costs& costs);

// Without an exponent.
std::string rounded(double figure, int digits);
// "1.3 s", with the two digits that an estimate has.
std::string rough_time(double ns);
// "1.3 s (0.99-1.7)".
std::string time_and_range(const std::optional<Bounded>& ns);
// "210 days (130-330)".
std::string figure_and_range(const Bounded& figure, const char* unit);

// The best way's days, or its mAh a day if the battery's size is not known.
std::string battery_of(const Costs& costs);
std::string battery_of(const Charge::Way& way);
// The handshake's peak with its packets.
std::string heap_of(const Costs& costs);
std::string update_time_of(const Costs& costs);
std::string update_heap_of(const Costs& costs);
// "flash", or "link (window)".
std::string update_limit_of(const Costs& costs);

// "120 ms faster" and "2.00 kB more heap". Each is empty if there is no difference.
std::string time_gain_of(const Improvement& change);
std::string heap_gain_of(const Improvement& change);

// Each text that is not empty once, after the names of those that have it, unless all do.
std::vector<std::string> by_names(const results::Named<std::string>& texts);
std::vector<std::string> by_chips(const Verdict& verdict,
                                  const std::function<std::string(const ChipVerdict&)>& text_of);

}  // namespace espbench::report::verdicts
