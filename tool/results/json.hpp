// The result model to and from JSON. Members that this release does not know are kept.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "results/model.hpp"

namespace espbench::results {

using Json = nlohmann::ordered_json;

// What is wrong and where. Every reading function here throws it.
class FormatError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// Refuses nesting more than 32 deep.
Json parse_json(std::string_view text);

Run run_from_json(const Json& json);
Row row_from_json(const Json& json);
ResultFile from_json_text(std::string_view text);

// A row to a line, so that files diff and grep well.
std::string to_json_text(const ResultFile& file);
std::string to_json_text(const Row& row);

// One value of JsonMembers as a person reads it: a string loses its quotes.
std::string plain_value(const std::string& json_text);

}  // namespace espbench::results
