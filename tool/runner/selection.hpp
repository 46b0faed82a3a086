#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "link/device.hpp"

namespace espbench::runner {

struct Selection {
    std::vector<std::string> filters;    // None means every case that is not lengthy.
    std::vector<std::string> providers;  // None means the default library.
};

// Whether any of the filters asks for the case. "logger" is one too: a data logger's cases.
bool is_chosen(const std::vector<std::string>& filters, std::string_view id,
               const results::Traits& traits, Effort effort = Effort::light);

// Throws BadInput, with a suggestion, for a filter that selects none of `cases`.
void check_filters(const std::vector<std::string>& filters,
                   const std::vector<link::CaseEntry>& cases);

// Whether it names one, or all providers.
bool asks_for_optional_library(const Selection& selection);

// Leaves the cases of the wanted providers, and those that belong to no library. With none wanted,
// it leaves out only what an optional library repeats of the default one's cases.
// Throws BadInput for a provider that the target lacks, and says how to get it.
void keep_providers(const std::vector<std::string>& wanted, std::vector<link::CaseEntry>& cases);

// The chosen cases, in the device's order. A filter or provider that chooses none is bad input.
std::vector<link::CaseEntry> select(const Selection& selection, std::vector<link::CaseEntry> cases);

}  // namespace espbench::runner
