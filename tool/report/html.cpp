// The report as one page that needs no network. The templates of html/ hold the findings and the
// tables, which read without scripts. The scripts draw the charts from the result files themselves.
#include <algorithm>
#include <functional>
#include <stdexcept>

#include <fmt/format.h>
#include <kainjow/mustache.hpp>

#include "advice/findings/findings.hpp"
#include "advice/policy.hpp"
#include "report/formats.hpp"
#include "report/grid.hpp"
#include "report/wording.hpp"
#include "results/json.hpp"

namespace espbench::embedded {
extern const std::string_view kPageTemplate;
extern const std::string_view kFindingTemplate;
extern const std::string_view kGridTemplate;
extern const std::string_view kPageStyle;
extern const std::string_view kChartLibrary;
extern const std::string_view kChartsScript;
extern const std::string_view kPageScript;
}  // namespace espbench::embedded

namespace espbench::report {
namespace {

using namespace advice::findings;

using Data = kainjow::mustache::data;
using List = kainjow::mustache::list;
using Object = kainjow::mustache::object;

// A template looks for a missing name in the enclosing objects, so every object has all of its own.
// To a template an empty string is true.
Data if_any(const std::string& text) {
    return text.empty() ? Data(false) : Data(text);
}

Data list_of(const auto& items, const auto& convert) {
    Data list(Data::type::list);
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

Data texts(const std::vector<std::string>& items) {
    return List(items.begin(), items.end());
}

std::string render(std::string_view source, const Data& data) {
    kainjow::mustache::mustache page{std::string(source)};
    page.set_custom_escape(markup_escaped);
    std::string html = page.render(data);
    if (!page.is_valid()) throw std::logic_error(page.error_message());
    return html;
}

const char* class_of(Content content) {
    switch (content) {
        case Content::name: return "name";
        case Content::figure: return "figure";
        default: return "prose";
    }
}

Data line_data(const Grid& grid, const Grid::Line& line) {
    Data cells(Data::type::list);
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
        const Cell& cell = line.cells[i];
        cells.push_back(Object{{"text", cell.text},
                               {"class", class_of(grid.headings[i].content)},
                               {"value", if_any(cell.value ? fmt::to_string(*cell.value) : "")},
                               {"is_winner", cell.is_winner}});
    }
    const Outcome status = line.row != nullptr ? line.row->status : Outcome::ok;
    return Object{{"cells", cells}, {"status", std::string(name_of(status))}};
}

Data grid_html(const Grid& grid) {
    if (grid.lines.empty()) return false;
    const auto heading_data = [](const Heading& heading) {
        return Object{{"title", heading.title}, {"class", class_of(heading.content)}};
    };
    Data data("headings", list_of(grid.headings, heading_data));
    data.set("lines", list_of(grid.lines, std::bind_front(line_data, std::cref(grid))));
    return render(embedded::kGridTemplate, data);
}

Data ground_data(const Ground& ground, bool is_shown) {
    double longest = 0;
    for (const Bar& bar : ground.bars) longest = std::max(longest, bar.value);
    const auto bar_data = [&](const Bar& bar) {
        return Object{{"label", bar.label},
                      {"text", bar.text},
                      {"range", if_any(bar.range)},
                      {"percent", fmt::format("{:.1f}", 100 * bar.value / longest)}};
    };
    return Object{{"subject", ground.subject},
                  {"step", if_any(ground.step)},
                  {"is_shown", is_shown},
                  {"ratio", if_any(ground.ratio ? ratio_in_words(*ground.ratio) : "")},
                  {"bars", list_of(ground.bars, bar_data)},
                  {"remarks", texts(ground.remarks)},
                  {"rows", if_any(abbreviated(ground.rows))},
                  {"ids", fmt::to_string(fmt::join(ground.rows, " "))}};
}

Data finding_html(const Finding& finding) {
    // One comparison makes the case, and the others are a click away. A step has only one.
    const auto ground_of_finding = [&](const Ground& ground) {
        return ground_data(ground, !ground.step.empty() || &ground == &finding.grounds.front());
    };
    return render(embedded::kFindingTemplate,
                  Object{{"advice", finding.advice},
                         {"grounds", list_of(finding.grounds, ground_of_finding)},
                         {"grid", grid_html(finding.grid)},
                         {"caveat", if_any(finding.caveat)},
                         {"evidence", std::string(name_of(finding.evidence))},
                         {"origin", finding.origin},
                         {"source", if_any(finding.source)}});
}

Data topic_data(const Topic& topic) {
    return Object{{"title", topic.title},
                  {"is_wide", !topic.findings.front().grid.lines.empty()},
                  {"findings", list_of(topic.findings, finding_html)}};
}

// Inside a script element only "<" means anything to HTML, and in JSON it is always in a string.
std::string inert_json(results::ResultFile file) {
    for (results::Row& row : file.rows) row.bytes = row.bytes.value_or(row.traits.payload());
    std::string json;
    for (const char character : results::to_json_text(file)) {
        if (character == '<') {
            json += "\\u003c";
        } else {
            json += character;
        }
    }
    return json;
}

Object source_data(const Source& source) {
    Data warnings(Data::type::list);
    Data others(Data::type::list);
    for (const auto& [title, text] : facts(source.file)) {
        const bool is_warning = title == "Evidence" || title == "Note" || title == "Incomplete";
        (is_warning ? warnings : others).push_back(Object{{"title", title}, {"text", text}});
    }
    const advice::Worth worth = advice::worth_of(source.file.run);
    return {{"label", label(source)},
            {"evidence", std::string(name_of(source.file.run.evidence))},
            {"may_be_a_chips", may_be_measured_on_a_chip(worth)},
            {"has_void_times", worth == advice::Worth::nothing},
            {"tally", tally(source.file)},
            {"warnings", warnings},
            {"facts", others},
            {"json", inert_json(source.file)}};
}

Data run_data(const Source& run) {
    Object data = source_data(run);
    data.emplace("rows", grid_html(rows_grid(run.file)));
    return data;
}

std::string title_of(const Report& report) {
    if (report.runs.empty()) return "Published figures";
    if (report.runs.size() > 1) return fmt::format("{} runs", report.runs.size());
    const results::Run& run = report.runs.front().file.run;
    return fmt::format("{} ({})", run.target, name_of(run.evidence));
}

}  // namespace

std::string html(const Report& report) {
    const Conclusions conclusions = conclude(report.runs, report.published);
    Data page;
    page.set("title", title_of(report));
    page.set("runs", list_of(report.runs, run_data));
    page.set("has_runs", !report.runs.empty());
    page.set("notes", texts(conclusions.notes));
    page.set("is_inconclusive", conclusions.empty());
    page.set("recommendations", list_of(conclusions.recommendations, finding_html));
    page.set("topics", list_of(conclusions.topics, topic_data));
    page.set("side_by_side", grid_html(side_by_side(report.own())));
    page.set("published_rows", grid_html(published_grid(report)));
    page.set("published", list_of(report.published, source_data));
    page.set("style", std::string(embedded::kPageStyle));
    page.set("scripts",
             texts({std::string(embedded::kChartLibrary), std::string(embedded::kChartsScript),
                    std::string(embedded::kPageScript)}));
    return render(embedded::kPageTemplate, page);
}

}  // namespace espbench::report
