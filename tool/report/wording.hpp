// The words that every view shares. They hold a file's text as it is: the view escapes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"
#include "results/words.hpp"

namespace espbench::report {

// Ids as a shell abbreviates them: "crypto.hash.{md5,sha1}/64".
std::string abbreviated(const std::vector<std::string>& ids);

// What a row's `median` is called: a model takes no samples, so its figure is an "estimate".
const char* figure_name(const results::Run& run);
// "12 ok, 1 skipped, 0 failed".
std::string tally(const results::ResultFile& file);
// The lines with which a run's report opens, by their titles.
results::Named<std::string> facts(const results::ResultFile& file);
// A row's range, conditions and counters, or the reason why it has no figures.
std::vector<std::string> remarks(const results::Row& row);

// UTF-8 text as the content or the quoted attribute of an XML or HTML element.
std::string markup_escaped(std::string_view text);

}  // namespace espbench::report
