// The result format's records (docs/result-format.md), for `export` and for the tool.
#pragma once

#include <optional>
#include <span>

#include "console/json_writer.hpp"
#include "core/catalog.hpp"
#include "core/row.hpp"

namespace espbench::console {

// The members of "run" that describe the target and its build.
void write_target_members(JsonWriter& json);

// One of "results". Empty `samples` are left out. `reference` is as in core/reference.hpp.
void write_row(JsonWriter& json, const Case& subject, const Row& row,
               std::span<const double> samples, std::optional<double> reference = {});

void write_csv_header(Writer& out);
void write_csv_row(Writer& out, const Case& subject, const Row& row);

}  // namespace espbench::console
