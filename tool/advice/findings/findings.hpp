// The conclusions that a report's figures support; docs/findings.md lists them. Their text is not
// escaped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/grid.hpp"
#include "report/report.hpp"

namespace espbench::report {

struct Bar {
    std::string label;
    double value = 0;
    std::string text;        // The value, with its unit.
    std::string range = {};  // Where the value is only roughly known.
};

// One comparison behind a finding.
struct Ground {
    std::string subject;
    std::vector<Bar> bars = {};
    std::optional<double> ratio = std::nullopt;
    std::size_t ratio_at = 0;               // The bar that it is about.
    std::vector<std::string> remarks = {};  // Sentences.
    std::vector<std::string> rows = {};
    std::string step = {};  // In a recommendation, what to do because of it.
};

struct Finding {
    std::string advice;
    std::vector<Ground> grounds = {};
    std::string caveat = {};
    Grid grid = {};  // For figures that are too many for grounds.

    // Whose figures these are. A rule leaves them to its caller.
    std::string evidence = {};
    std::string origin = {};
    std::string source = {};
};

struct Topic {
    std::string title;
    std::vector<Finding> findings;
};

struct Conclusions {
    std::vector<std::string> notes;  // What the evidence cannot show.
    std::vector<Topic> topics;
    std::vector<Finding> recommendations;  // One for each run that has a data logger's cases.

    [[nodiscard]] bool empty() const { return topics.empty() && recommendations.empty(); }
};

Conclusions conclude(const Report& report);

// "2.18x".
std::string ratio_in_words(double ratio);
// A ground as a paragraph, less its rows.
std::string in_words(const Ground& ground);

}  // namespace espbench::report
