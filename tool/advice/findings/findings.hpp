// The conclusions that a report's figures support; docs/method.md has the rules. Their text is not
// escaped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "advice/findings/phrase.hpp"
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
    std::string whose = {};  // Where several chips share the finding.
    bool is_main = false;    // Each of them has one that makes its case.
};

struct Finding {
    Phrase advice;
    std::vector<Ground> grounds = {};
    std::string caveat = {};
    results::Grid grid = {};   // For figures that are too many for grounds.
    Phrase gist = {};          // The advice in a few words, to stand beside another chip's.
    Phrase gain = {};          // How many times as much the next best costs.
    std::string proviso = {};  // The sentences with which the advice ends, whoever wins.
    bool compares_libraries = false;

    // Whose figures these are. A rule leaves them to its caller.
    Evidence evidence{};
    std::string origin = {};
    std::string source = {};
    std::vector<std::string> chips = {};  // Those that it holds for. None if it holds for all.
};

struct Sentence {
    Evidence evidence;
    std::string text;
};

// One question. It has several findings only where chips differ, and then one for each chip.
struct Topic {
    std::string title;
    std::vector<Finding> findings;
};

// A question that most designs must settle, with its answer for all the chips in a line or two.
struct Decision {
    std::string label;
    std::vector<Sentence> answer;
    Topic topic;  // It has no findings if the options are too close to call.
};

// For a data logger.
struct Recommendation {
    Evidence evidence;  // A step can have better.
    std::vector<Finding> steps;
    std::string caveat;
    std::string largest_gains;  // Those steps alone, in short.
};

// What sending a logger's message takes on one chip, from encoding it to the air.
struct WholeMessage {
    Evidence evidence;
    std::string origin;
    // For one reading and for a batch. A line has a design, its parts, their total and its bytes.
    std::vector<results::Grid> grids = {};
    std::vector<std::string> premises = {};  // Sentences on what is scaled or assumed.
    std::vector<std::string> rows = {};
};

struct Conclusions {
    std::vector<std::string> notes;  // What the evidence cannot show.
    results::Grid overview;          // What each run sustains.
    std::vector<Decision> decisions;
    std::optional<Recommendation> recommendation;
    std::vector<Topic> further;
    std::vector<WholeMessage> messages = {};

    [[nodiscard]] bool empty() const {
        return decisions.empty() && further.empty() && !recommendation;
    }
};

// The bytes a second that the user's logger writes. Without it, findings take a few usual rates.
using DataRate = std::optional<double>;

// With no `published` figures, those that ship with the tool stand in for times that a run lacks.
Conclusions conclude(const std::vector<results::Source>& own,
                     const std::vector<results::Source>& published, DataRate data_rate = {});

// "2.18x".
std::string ratio_in_words(double ratio);
// A ground as a paragraph, less its rows.
std::string in_words(const Ground& ground);
// A step of the recommendation, with its chips and its evidence where those are not the whole's.
std::string in_words(const Finding& step, const Recommendation& whole);

}  // namespace espbench::advice::findings
