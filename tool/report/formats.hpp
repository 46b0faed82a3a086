// A report in each format; docs/reports.md describes them. Whatever text a result file holds stays
// text in all of them.
#pragma once

#include <string>

#include "report/report.hpp"

namespace espbench::report {

// For a terminal: each run's table, then the findings.
std::string text(const Report& report, Detail detail);

std::string markdown(const Report& report);
std::string html(const Report& report);
std::string csv(const Report& report);
std::string junit(const Report& report);

// Google Benchmark's JSON. It can hold only times, so a run of counts throws BadInput.
std::string gbench(const results::ResultFile& file);

}  // namespace espbench::report
