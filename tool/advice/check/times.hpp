// How long the handshake computes on a chip.
#pragma once

#include "advice/check/rehearsal.hpp"
#include "advice/check/verdict.hpp"
#include "results/model.hpp"

namespace espbench::advice {

// The model's times for the work that the rehearsal counted.
Times estimate_times(const Rehearsal& rehearsal, const sdk::Setup& setup);

// A board's own: its public-key operations, added up as this handshake needs them.
Times add_up_times(const results::ResultFile& file, const Certificates& certificates,
                   const lab::Offer& agreed);

Reason judge_watchdog(const Times& times, const sdk::Project& project);

}  // namespace espbench::advice
