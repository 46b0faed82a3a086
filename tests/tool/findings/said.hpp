// What the findings say of made-up runs.
#pragma once

#include <string>
#include <vector>

#include "advice/findings/findings.hpp"
#include "support/expect.hpp"
#include "support/made_up.hpp"

namespace espbench::test {

using advice::findings::Finding;
using results::ResultFile;
using results::Row;
using testing::IsEmpty;

inline constexpr const char* kServer = "The server's certificate";
inline constexpr const char* kDevice = "The device's certificate";
inline constexpr const char* kRsaHandshake = "tls.handshake.tls12.rsa2048.full";
inline constexpr const char* kEcdsaHandshake = "tls.handshake.tls12.p256.full";

inline advice::findings::Conclusions conclude(const ResultFile& file) {
    return advice::findings::conclude({{"", file}}, {});
}

inline std::vector<Finding> findings(const ResultFile& file, const std::string& title) {
    for (const advice::findings::Topic& topic : conclude(file).topics) {
        if (topic.title == title) return topic.findings;
    }
    return {};
}

// The advice and its grounds, from the run's own figures alone.
inline std::string said(const ResultFile& file, const std::string& title) {
    std::string text;
    for (const Finding& finding : findings(file, title)) {
        if (finding.evidence != file.run.evidence) continue;
        text += finding.advice;
        for (const advice::findings::Ground& ground : finding.grounds)
            text += ' ' + in_words(ground);
        text += ' ' + finding.caveat;
    }
    return text;
}

inline ResultFile counted(Medians medians) {
    ResultFile file = made_up_run(medians, Evidence::emulated);
    for (Row& row : file.rows) {
        row.unit = Unit::instructions;
        row.n = 1;
        row.ci95.reset();
    }
    return file;
}

// Each may be from two thirds of its figure to half as much again.
inline ResultFile estimated(Medians medians) {
    ResultFile file = made_up_run(medians, Evidence::estimated);
    for (Row& row : file.rows) {
        row.n.reset();
        row.ci95.reset();
        row.range = {row.median.value_or(0) / 1.5, row.median.value_or(0) * 1.5};
    }
    return file;
}

inline void set_traffic(Row& row, double round_trips, double bytes) {
    row.counters = {{"round_trips", round_trips}, {"bytes_received", bytes}};
}

}  // namespace espbench::test
