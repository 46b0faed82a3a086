// The report for a CI system: a suite for each run, and a test for each row.
#include <algorithm>

#include <fmt/core.h>

#include "core/filter.hpp"
#include "report/formats.hpp"
#include "report/wording.hpp"

namespace espbench::report {
namespace {

using fmt::format;
using results::Row;

std::string outcome_of(const Row& row, const results::Run& run) {
    if (row.status != Outcome::ok) {
        return format("<{} message=\"{}\"/>", row.status == Outcome::failed ? "failure" : "skipped",
                      markup_escaped(row.reason));
    }
    std::string text =
        format("{} {} ({})", figure_name(run),
               results::cost_in_words(row.median.value_or(0), row.unit), name_of(run.evidence));
    for (const std::string& remark : remarks(row)) text += ", " + remark;
    return format("<system-out>{}</system-out>", markup_escaped(text));
}

std::string test_case(const Row& row, const results::Run& run) {
    // A viewer shows `time` as something that elapsed, and has no place for a range.
    const bool has_time =
        row.status == Outcome::ok && row.unit == Unit::ns && run.evidence != Evidence::estimated;
    // Many viewers show neither the suite nor its properties, so the class names the evidence.
    return format(
        "    <testcase classname=\"{}\" name=\"{}\"{}>{}</testcase>\n",
        markup_escaped(format("{}.{}.{}", run.target, name_of(run.evidence), family_of(row.id))),
        markup_escaped(format("{} [{}]", case_name(row), row.provider)),
        has_time ? format(" time=\"{:.9f}\"", row.median.value_or(0) / 1e9) : "",
        outcome_of(row, run));
}

std::string test_suite(const Source& source) {
    const auto& [run, rows, unknown] = source.file;
    const std::size_t errors = run.complete ? 0 : 1;
    std::string xml = format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
        "    <properties>\n",
        markup_escaped(format("{} ({})", source.name.empty() ? run.target : source.name,
                              name_of(run.evidence))),
        rows.size() + errors, std::ranges::count(rows, Outcome::failed, &Row::status), errors,
        std::ranges::count(rows, Outcome::skipped, &Row::status));
    for (const auto& [title, text] : facts(source.file))
        xml += format("      <property name=\"{}\" value=\"{}\"/>\n", title, markup_escaped(text));
    xml += "    </properties>\n";
    for (const Row& row : rows) xml += test_case(row, run);
    // The rows that are missing must not read as a success.
    if (!run.complete) {
        xml += format(
            "    <testcase classname=\"{}\" name=\"the run is complete\">"
            "<error message=\"the run ended early\"/></testcase>\n",
            markup_escaped(format("{}.{}", run.target, name_of(run.evidence))));
    }
    return xml + "  </testsuite>\n";
}

}  // namespace

std::string junit(const Report& report) {
    std::string xml =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"espbench\">\n";
    for (const Source* source : report.sources()) xml += test_suite(*source);
    return xml + "</testsuites>\n";
}

}  // namespace espbench::report
