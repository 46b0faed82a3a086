// Choosing between ways of doing one thing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "advice/findings/figures.hpp"

namespace espbench::advice::findings {

struct Option {
    std::string name;
    std::vector<Traits> rows;  // Their figures add up.
};

struct Question {
    std::string subject;  // What each option's figure is of: "A full TLS 1.2 handshake".
    std::string action;   // The advice, with {} for the best option: "give the server {}".
    std::vector<Option> options;
    std::string scope = {};  // Tells its advice from a sibling's: "TLS 1.2".
    // Those that compare fairly between these rows. The first that parts the options decides.
    std::vector<Metric> metrics = {Metric::cost};
    bool turns_on_accelerators = false;
    bool is_second_best = false;  // It decides only if no other sibling was timed.
    std::string caveat = {};
    // If set, any other algorithm that the run has in the options' role competes too, but for
    // these.
    std::optional<std::vector<std::string>> open_but_for = std::nullopt;
};

struct Answer {
    Metric metric;
    std::vector<std::string> best;  // More than one where they are within noise of each other.
    std::string action;
    Ground ground;
};

// Nothing if the options that were measured are within noise of each other.
std::optional<Answer> answer(const Question& question, const Figures& figures);

// "2.2x": how many times as much another option costs.
Amount gain_of(double ratio);

// Whether the run has figures for at least two of the options.
bool was_measured(const Question& question, const Figures& figures);
// The same for a chip's times.
bool was_timed(const Question& question, const Figures& figures);

// One finding from the answers to siblings, which have one `action`. Where they differ by scope it
// says so, and one that rests on a lesser metric yields.
std::optional<Finding> advise(const std::vector<Question>& questions, const Figures& figures);

}  // namespace espbench::advice::findings
