// What `import` makes of a log.
#pragma once

#include <map>
#include <string>

#include <gtest/gtest.h>

#include "results/import/import.hpp"
#include "results/json.hpp"
#include "support/process.hpp"

namespace espbench::test {

using results::Imported;
using results::ResultFile;
using CostsById = std::map<std::string, double>;

inline std::string fixture(const std::string& name) {
    return slurp(in_project("tests/data/" + name));
}

inline Imported imported_from(const std::string& log) {
    return results::import_log(log, {"a test", "", {}, {}});
}

inline ResultFile only_run(const std::string& log) {
    const Imported imported = imported_from(log);
    EXPECT_EQ(imported.runs.size(), 1U);
    return imported.runs.at(0);
}

inline CostsById medians(const ResultFile& file) {
    CostsById found;
    for (const results::Row& row : file.rows) {
        if (row.median)
            found[row.id + (row.variant.empty() ? "" : " " + row.variant)] = *row.median;
    }
    return found;
}

inline CostsById medians(const std::string& log) {
    return medians(only_run(log));
}

inline std::string complaint_about_log(const std::string& log) {
    try {
        imported_from(log);
    } catch (const results::FormatError& error) {
        return error.what();
    }
    return "";
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

}  // namespace espbench::test
