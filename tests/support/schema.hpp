#pragma once

#include <string>
#include <vector>

#include "support/process.hpp"

namespace espbench::test {

// What an independent validator has against these result files. Empty if they follow the schema.
inline std::string schema_errors(const std::vector<std::string>& paths) {
    // Debian's own Python is the one that has the module.
    Command command{"/usr/bin/python3", "-W", "ignore", "-m", "jsonschema"};
    for (const std::string& path : paths) command.insert(command.end(), {"--instance", path});
    command.push_back(in_project("data/result-file.schema.json"));
    const Finished finished = run(command);
    return finished.status == 0 ? "" : "not valid: " + finished.out + finished.err;
}

}  // namespace espbench::test
