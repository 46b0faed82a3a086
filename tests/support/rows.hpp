// Running the tool, and reading the rows that it saves.
#pragma once

#include <algorithm>
#include <string>

#include "results/json.hpp"
#include "results/store.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {

struct Measured : Finished {
    results::ResultFile file;

    [[nodiscard]] const results::Row& row(const std::string& id) const {
        const auto found = std::ranges::find(file.rows, id, &results::Row::id);
        if (found == file.rows.end())
            throw std::runtime_error("there is no row " + id + ": " + err);
        return *found;
    }
};

// `espbench run` with these arguments.
inline Measured measure_fully(Command arguments) {
    const TemporaryFolder folder;
    arguments.insert(arguments.begin(), {"run", "-o", folder / "results.json"});
    const Finished finished = run(espbench(arguments));
    if (finished.status > 1) throw std::runtime_error(finished.err);
    return {finished, results::load(folder / "results.json")};
}

inline Measured measure(Command arguments) {
    arguments.insert(arguments.begin(), "--quick");
    return measure_fully(arguments);
}

// 0 if there is none of that name.
inline double figure(const results::Named<double>& figures, const std::string& name) {
    const auto found =
        std::ranges::find(figures, name, [](const auto& entry) { return entry.first; });
    return found == figures.end() ? 0 : found->second;
}

inline std::string condition(const results::Row& row, const std::string& name) {
    const auto found =
        std::ranges::find(row.conditions, name, [](const auto& entry) { return entry.first; });
    return found == row.conditions.end() ? "" : results::plain_value(found->second);
}

}  // namespace espbench::test
