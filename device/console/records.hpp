// The result format's records (docs/formats.md), for `export` and for the tool.
#pragma once

#include <optional>
#include <span>

#include "console/json_writer.hpp"
#include "core/catalog.hpp"
#include "core/row.hpp"
#include "core/target.hpp"

namespace espbench::console {

// The members of "run" that describe the target and its build.
void write_target_members(JsonWriter& json);

// What a PC did to a measurement.
struct Surroundings {
    std::optional<double> reference;      // As in core/reference.hpp.
    std::optional<ThreadUse> thread_use;  // As the sampler gives it.
};

// One of "results". Empty `samples` are left out.
void write_row(JsonWriter& json, const Case& subject, const Row& row,
               std::span<const double> samples, const Surroundings& surroundings = {});

void write_csv_header(Writer& out);
void write_csv_row(Writer& out, const Case& subject, const Row& row);

}  // namespace espbench::console
