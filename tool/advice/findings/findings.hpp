// The conclusions that a report's figures support; docs/method.md has the rules. Their text is not
// escaped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/grid.hpp"

namespace espbench::advice::findings {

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
    results::Grid grid = {};  // For figures that are too many for grounds.

    // Whose figures these are. A rule leaves them to its caller.
    Evidence evidence{};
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

// With no `published` figures, those that ship with the tool stand in for times that a run lacks.
Conclusions conclude(const std::vector<results::Source>& own,
                     const std::vector<results::Source>& published);

// "2.18x".
std::string ratio_in_words(double ratio);
// A ground as a paragraph, less its rows.
std::string in_words(const Ground& ground);

}  // namespace espbench::advice::findings
