// The words of a report's answer, which every view shares. They hold a file's text as it is.
#pragma once

#include <string>
#include <vector>

#include "advice/findings/findings.hpp"
#include "report/report.hpp"

namespace espbench::report {

using advice::findings::Sentence;

// "Time and memory on the ESP32 and ESP32-C3 (estimated)".
std::string title_of(const Report& report);

// What each kind of evidence among the runs is worth.
std::vector<Sentence> evidence_of(const Report& report);
// Whether a finding with this evidence must name it, since the heading has not settled that.
bool must_name(Evidence evidence, const Report& report);
// Its sentences, each with its evidence where that is so.
std::string answer_of(const advice::findings::Decision& decision, const Report& report);
// "[published] esp32 and esp32c3", or the evidence alone if it holds for every run.
std::string tag_of(const advice::findings::Finding& finding);
std::string tagged_advice(const advice::findings::Finding& finding);
// Whether any decision, or a recommendation, has figures behind it.
bool has_grounds(const advice::findings::Conclusions& conclusions);
inline constexpr std::string_view kNoConclusion = "These rows support no conclusion beyond noise.";
inline constexpr std::string_view kDecisionsLegend =
    "Findings weigh cost alone, not security. A gain is how many times as much the next best "
    "costs.";

inline constexpr std::string_view kWholeMessageTitle = "A logger's whole message";
// What it scales and assumes, and its rows, as a paragraph.
std::string premises_of(const advice::findings::WholeMessage& message);

// The clock and the build: first what the runs share, then what each has of its own.
std::string builds_of(const Report& report);

// Sentences on rows that are missing, or less sure than the others.
std::vector<std::string> cautions_on(const Report& report);

// The runs' own notes, each once. Those that only some runs have come first, with their names.
std::vector<std::string> notes_of(const Report& report);

}  // namespace espbench::report
