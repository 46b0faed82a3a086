// A run as Google Benchmark's JSON, for its compare.py and the dashboards that read it.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "report/formats.hpp"
#include "report/wording.hpp"
#include "results/json.hpp"
#include "support/errors.hpp"

namespace espbench::report {
namespace {

using results::Json;
using results::Row;

std::string benchmark_name(const Row& row) {
    return fmt::format("{}/{}{}{}", row.id, row.provider, row.variant.empty() ? "" : "/",
                       row.variant);
}

std::string label_of(const Row& row, const results::Run& run) {
    return std::string(name_of(run.evidence)) + (row.range ? ", " + remarks(row).front() : "");
}

std::string dump(const Json& json) {
    // In ASCII, since compare.py reads the file in the system's encoding.
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

// Each sample is a repetition, so that compare.py can test for significance. Then comes the median.
void add_entries(const Row& row, const results::Run& run, std::string& entries) {
    const double median = row.median.value_or(0);
    const std::vector<double> samples = row.samples.empty() ? std::vector{median} : row.samples;
    const std::string name = benchmark_name(row);
    Json entry{{"name", name},
               {"run_name", name},
               {"run_type", "iteration"},
               {"repetitions", samples.size()},
               {"threads", 1},
               {"iterations", row.batch.value_or(1)},
               {"time_unit", "ns"},
               {"label", label_of(row, run)}};
    // A sample's own computing is not recorded. One figure for all would pass any U test.
    const auto computing = results::find_named(row.counters, "computing");
    const double busy_share = computing && median > 0 ? *computing / median : 1;
    const auto add = [&](double time) {
        entry["real_time"] = time;
        entry["cpu_time"] = time * busy_share;
        if (row.bytes && time > 0)
            entry["bytes_per_second"] = static_cast<double>(*row.bytes) * 1e9 / time;
        entries += (entries.empty() ? "\n" : ",\n") + dump(entry);
    };
    for (std::size_t i = 0; i < samples.size(); ++i) {
        entry["repetition_index"] = i;
        add(samples[i]);
    }
    entry.erase("repetition_index");
    entry["name"] = name + "_median";
    entry["run_type"] = "aggregate";
    entry["aggregate_name"] = "median";
    entry["aggregate_unit"] = "time";
    add(median);
}

}  // namespace

std::string gbench(const results::ResultFile& file) {
    const results::Run& run = file.run;
    Json context{{"date", run.started},      {"host_name", run.target},
                 {"executable", "espbench"}, {"evidence", name_of(run.evidence)},
                 {"set_up", set_up(run)},    {"complete", run.complete}};
    if (run.cpu_mhz) context["mhz_per_cpu"] = *run.cpu_mhz;
    if (!run.source.empty()) context["source"] = run.source;

    std::string entries;
    for (const Row& row : file.rows) {
        if (row.status != Outcome::ok) {
            // As an entry it would need a time, and compare.py would take a 0 for a figure.
            context["not_measured"].push_back(benchmark_name(row) + ": " + remarks(row).front());
        } else if (row.unit == Unit::ns) {
            add_entries(row, run, entries);
        } else {
            throw BadInput(fmt::format(
                "Google Benchmark's format holds only times, and {} is in {}. Try '--format csv', "
                "or 'espbench compare'.",
                row.id, name_of(row.unit)));
        }
    }
    return fmt::format("{{\n\"context\": {},\n\"benchmarks\": [{}\n]\n}}\n", dump(context),
                       entries);
}

}  // namespace espbench::report
