#include "model/observations.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/counts.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"

namespace espbench::model {
namespace {

using results::Json;

// A case's id, or an object of ids and how many times each counts.
Workload read_load(const Json& cases, const results::ResultFile& counts) {
    Workload load;
    const Json weights = cases.is_string() ? Json{{cases, 1}} : cases;
    for (const auto& [id, weight] : weights.items()) {
        const auto row = std::ranges::find(counts.rows, id, &results::Row::id);
        if (row == counts.rows.end() || row->status != Outcome::ok)
            throw BadInput(fmt::format("a figure names {}, which has no count.", id));
        const double times = weight;
        for (Work work : work_of(*row)) {
            work.phase = id + work.phase;
            for (double* amount : {&work.calls, &work.units, &work.instructions}) *amount *= times;
            load.work.push_back(work);
        }
        load.round_trips += times * results::find_named(row->counters, "round_trips").value_or(0);
    }
    return load;
}

sdk::Setup read_setup(const Json& group) {
    sdk::Setup setup = sdk::Project::open(group.at("chip").get<std::string>(),
                                          {.accelerators = group.at("accelerators")})
                           .setup();
    setup.cpu_mhz = group.at("mhz");
    setup.optimization = group.value("optimization", "-Os");
    setup.has_fixed_point_tables = group.value("fixed_point", false);
    setup.reduces_base = false;  // No figure of an RSA private key is from ESP-IDF 5.5.5.
    setup.hides_public_exponent = group.value("hides_public_exponent", false);
    return setup;
}

}  // namespace

std::vector<Observation> read_observations(std::string_view text) {
    std::vector<Observation> observations;
    std::map<std::pair<std::string, bool>, results::ResultFile> builds;
    for (const Json& group : results::parse_json(text)) {
        const sdk::Setup setup = read_setup(group);
        results::ResultFile& counts = builds[{setup.optimization, setup.has_fixed_point_tables}];
        if (counts.rows.empty())
            counts = shipped_counts(setup.optimization, setup.has_fixed_point_tables);
        for (const Json& figure : group.at("figures")) {
            const bool is_ratio = figure.contains("over");
            observations.push_back(
                {.source = group.at("source"),
                 .what = figure.at("of").dump(),
                 .setup = setup,
                 .load = read_load(figure.at("of"), counts),
                 .divisor =
                     is_ratio ? std::optional(read_load(figure.at("over"), counts)) : std::nullopt,
                 .value = is_ratio ? figure.at("ratio").get<double>()
                                   : figure.at("us").get<double>() * 1000,
                 .other_code = figure.value("other_code", ""),
                 .is_checked =
                     group.value("checked", true) && !is_ratio && !figure.contains("other_code")});
        }
    }
    return observations;
}

}  // namespace espbench::model
