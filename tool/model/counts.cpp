// A file of work starts with "# BUILD". After "= ID" each line is a phase or "-", a kind of job,
// and the numbers of for_each_number(). It is not JSON, which would take most of an estimate's
// time.
#include "model/counts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "core/text.hpp"
#include "results/json.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::embedded {
extern const std::string_view kCountFiles;
}

namespace espbench::model {
namespace {

using results::RecordedRow;

constexpr auto kKindNames = std::to_array<std::string_view>(
    {"other",       "product",      "power",       "public_power", "inversion", "point",
     "point_check", "verification", "tuned_power", "sha512",       "sha1",      "sha224",
     "sha256",      "aes",          "aes_key",     "gcm",          "gcm_aes",   "gcm_key",
     "unit_hold",   "unit_product", "entropy",     "connect",      "send",      "receive",
     "read",        "text"});
static_assert(kKindNames.size() == static_cast<std::size_t>(results::Kind::text) + 1);

void for_each_number(auto& work, const auto& visit) {
    auto& job = work.job;
    std::ranges::for_each(job.sizes, visit);
    [&](auto&... numbers) { (visit(numbers), ...); }(
        job.curve, job.is_in_point, job.is_in_verification, work.heap_peak, work.heap_largest,
        work.stack, work.calls, work.units);
    std::ranges::for_each(work.counts.values, visit);
}

// `line` is followed by its line feed, at which strtod() stops.
results::Work read_work(std::string_view line) {
    results::Work work{.phase = std::string(take_until(line, ' '))};
    if (work.phase == "-") work.phase.clear();
    work.job.kind = static_cast<results::Kind>(
        std::ranges::find(kKindNames, take_until(line, ' ')) - kKindNames.begin());
    const char* rest = line.data();
    for_each_number(work, [&]<class Number>(Number& number) {
        char* end = nullptr;
        number = static_cast<Number>(std::strtod(rest, &end));
        rest = end;
    });
    return work;
}

// The bundle has the files in the order of their names, so a build's rows come before its work.
Counted read_build(const std::string& name) {
    std::string_view rest = embedded::kCountFiles;
    while (!rest.empty()) {
        const std::string_view rows = take_until(rest, '\f');
        std::string_view work = take_until(rest, '\f');
        if (take_until(work, '\n') != "# " + name) continue;
        results::ResultFile file = results::from_json_text(rows);
        Counted counted{file.run};
        for (results::Row& row : file.rows) counted.rows.push_back({std::move(row)});
        for (auto row = counted.rows.begin(); !work.empty();) {
            const std::string_view line = take_until(work, '\n');
            if (!line.starts_with("= ")) {
                row->work.push_back(read_work(line));
                continue;
            }
            // Two libraries can serve one id.
            while (row->row.id != line.substr(2) || row->row.status != Outcome::ok ||
                   !row->work.empty())
                ++row;
        }
        return counted;
    }
    throw BadInput(fmt::format("there are no counts for a build with -{}. Try one of: {}.", name,
                               fmt::join(kCountedLevels, ", ")));
}

}  // namespace

const RecordedRow* Counted::find(std::string_view id, std::string_view provider) const {
    const auto found = std::ranges::find_if(rows, [&](const RecordedRow& each) {
        return each.row.id == id && (provider.empty() || each.row.provider == provider) &&
               each.row.status == Outcome::ok;
    });
    return found == rows.end() ? nullptr : &*found;
}

Counted shipped_counts(std::string_view optimization, bool with_tables) {
    Counted plain = read_build(build_name(optimization, false));
    if (!with_tables) return plain;
    const Counted tabled = read_build(build_name(optimization, true));
    plain.run = tabled.run;
    for (RecordedRow& each : plain.rows) {
        if (const RecordedRow* changed = tabled.find(each.row.id, each.row.provider))
            each = *changed;
    }
    return plain;
}

bool has_fixed_point_tables(const results::Run& run) {
    return results::find_named(run.options, "ECP_FIXED_POINT_OPTIM") == "true";
}

std::string build_name(std::string_view optimization, bool with_tables) {
    if (optimization.starts_with('-')) optimization.remove_prefix(1);
    return fmt::format("{}{}", optimization, with_tables ? "-fixed-point" : "");
}

void save_counts(const Counted& counted, const std::filesystem::path& folder) {
    const std::string name =
        build_name(counted.run.optimization, has_fixed_point_tables(counted.run));
    results::ResultFile file{counted.run, {}, {}};
    std::string text = fmt::format("# {}\n", name);
    for (const RecordedRow& each : counted.rows) {
        file.rows.push_back(each.row);
        if (!each.work.empty()) text += fmt::format("= {}\n", each.row.id);
        for (const results::Work& work : each.work) {
            text += fmt::format("{} {}", work.phase.empty() ? "-" : work.phase,
                                kKindNames[static_cast<std::size_t>(work.job.kind)]);
            for_each_number(work, [&](auto number) {
                text += fmt::format(" {}", std::round(static_cast<double>(number) * 100) / 100);
            });
            text += '\n';
        }
    }
    results::save(file, folder / (name + ".json"));
    write_file(folder / (name + ".work"), text);
}

}  // namespace espbench::model
