// The device's own table, for a person at a terminal of 100 columns.
#pragma once

#include "core/catalog.hpp"
#include "core/row.hpp"
#include "core/text.hpp"

namespace espbench::console {

// The id, with its variant, and with its provider unless that is the default library.
Text<99> full_name(const Case& subject);

// Chip, clock, SDK, optimisation level, accelerators and evidence.
void print_target(Writer& out);

class PlainReport {
public:
    // Prints the target and the column titles.
    explicit PlainReport(Writer& out);

    void add(const Case& subject, const Row& row);
    // Prints the totals and the meaning of the marks.
    void finish();

private:
    void print_figures(const Case& subject, const Row& row);

    Writer& out_;
    unsigned ok_ = 0;
    unsigned skipped_ = 0;
    unsigned failed_ = 0;
};

}  // namespace espbench::console
