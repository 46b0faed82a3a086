// What a report is about. Every format is a view of this.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "results/model.hpp"

namespace espbench::report {

using results::Source;

struct Report {
    std::vector<Source> runs;
    std::vector<Source> published;  // Other people's figures, to show alone or beside the runs.
    std::optional<double> data_rate = std::nullopt;  // Of the user's logger, in bytes a second.

    [[nodiscard]] std::vector<const Source*> own() const {
        std::vector<const Source*> all;
        for (const Source& run : runs) all.push_back(&run);
        return all;
    }
    // The runs, then the published figures.
    [[nodiscard]] std::vector<const Source*> sources() const {
        std::vector<const Source*> all = own();
        for (const Source& source : published) all.push_back(&source);
        return all;
    }
};

enum class Detail : std::uint8_t {
    brief,    // A screenful: what each run sustains, and the decisions.
    compact,  // A size sweep takes one line.
    full,     // Every row has its own line, its phases, and where its time goes.
};

constexpr Detail detail_for(bool is_brief, bool is_full) {
    if (is_brief) return Detail::brief;
    return is_full ? Detail::full : Detail::compact;
}

}  // namespace espbench::report
