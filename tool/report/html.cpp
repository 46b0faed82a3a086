// The report as one page that needs no network. The templates of html/ hold the findings and the
// tables, which read without scripts. The scripts draw the charts from the result files themselves.
#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "advice/findings/findings.hpp"
#include "advice/policy.hpp"
#include "report/answer.hpp"
#include "report/codec_grid.hpp"
#include "report/formats.hpp"
#include "report/grid.hpp"
#include "report/storage_grids.hpp"
#include "report/templates.hpp"
#include "report/wording.hpp"
#include "results/json.hpp"
#include "support/groups.hpp"

namespace espbench::embedded {
extern const std::string_view kPageTemplate;
extern const std::string_view kAnswerTemplate;
extern const std::string_view kFindingTemplate;
extern const std::string_view kGridTemplate;
extern const std::string_view kPageStyle;
extern const std::string_view kChartLibrary;
extern const std::string_view kChartsScript;
extern const std::string_view kStorageScript;
extern const std::string_view kCostsScript;
extern const std::string_view kMessageScript;
extern const std::string_view kPageScript;
}  // namespace espbench::embedded

namespace espbench::report {
namespace {

using namespace advice::findings;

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
        cells.push_back(Object{
            {"text", cell.text},
            {"class", class_of(grid.headings[i].content)},
            {"value", if_any(cell.value ? fmt::to_string(*cell.value) : "")},
            {"bounds", if_any(cell.bounds ? fmt::to_string(fmt::join(*cell.bounds, " ")) : "")},
            {"range", if_any(cell.range)},
            {"is_winner", cell.is_winner}});
    }
    const Outcome status = line.row != nullptr ? line.row->status : Outcome::ok;
    return Object{{"cells", cells}, {"status", std::string(name_of(status))}};
}

Data grid_data(const Grid& grid) {
    if (grid.lines.empty()) return false;
    const auto heading_data = [](const Heading& heading) {
        return Object{{"title", heading.title}, {"class", class_of(heading.content)}};
    };
    Data data("headings", list_of(grid.headings, heading_data));
    data.set("lines", list_of(grid.lines, std::bind_front(line_data, std::cref(grid))));
    return data;
}

Data grid_html(const Grid& grid) {
    return grid.lines.empty() ? Data(false) : render(embedded::kGridTemplate, grid_data(grid));
}

Data ground_data(const Ground& ground, bool is_shown) {
    double longest = 0;
    for (const Bar& bar : ground.bars) longest = std::max(longest, bar.value);
    const auto bar_data = [&](const Bar& bar) {
        return Object{
            {"label", bar.label},
            {"text", bar.text},
            {"range", if_any(bar.range)},
            {"percent", fmt::format("{:.1f}", longest > 0 ? 100 * bar.value / longest : 0)}};
    };
    return Object{{"subject", ground.subject},
                  {"whose", if_any(ground.whose)},
                  {"is_shown", is_shown},
                  {"ratio", if_any(ground.ratio ? ratio_in_words(*ground.ratio) : "")},
                  {"bars", list_of(ground.bars, bar_data)},
                  {"remarks", texts(ground.remarks)},
                  {"rows", if_any(cited_by(ground))},
                  {"ids", fmt::to_string(fmt::join(ground.rows, " "))}};
}

// Behind a decision, which has given the advice, or else on a card of its own.
enum class Place : std::uint8_t { behind_a_decision, card };

Data finding_html(Place place, const Finding& finding) {
    // One comparison makes a chip's case, and the others are a click away.
    const auto ground_of_finding = [&](const Ground& ground) {
        return ground_data(
            ground, place == Place::card ? &ground == &finding.grounds.front() : ground.is_main);
    };
    return render(embedded::kFindingTemplate,
                  Object{{"advice", if_any(place == Place::card ? finding.advice.text() : "")},
                         {"grounds", list_of(finding.grounds, ground_of_finding)},
                         {"grid", grid_html(finding.grid)},
                         {"caveat", if_any(finding.caveat)},
                         {"evidence", std::string(name_of(finding.evidence))},
                         {"origin", finding.origin},
                         {"source", if_any(finding.source)}});
}

Data reasons_html(const std::vector<Finding>& findings) {
    return list_of(findings, std::bind_front(finding_html, Place::behind_a_decision));
}

// Topics that share a title share a card.
Data cards_data(const std::vector<Topic>& topics) {
    Groups<Topic> cards;
    for (const auto& [title, findings] : topics) {
        cards[title].title = title;
        std::ranges::copy(findings, std::back_inserter(cards[title].findings));
    }
    return list_of(cards.values(), [](const Topic& card) {
        return Object{
            {"title", card.title},
            {"is_wide", !card.findings.front().grid.lines.empty()},
            {"findings", list_of(card.findings, std::bind_front(finding_html, Place::card))}};
    });
}

Data messages_data(const std::vector<WholeMessage>& messages) {
    return list_of(messages, [&](const WholeMessage& message) {
        return Object{{"evidence", std::string(name_of(message.evidence))},
                      {"origin", message.origin},
                      {"is_first", &message == &messages.front()},
                      {"grids", list_of(message.grids, grid_html)},
                      {"premises", premises_of(message)}};
    });
}

Data recommendation_data(const std::optional<Recommendation>& design) {
    if (!design) return false;
    const auto step_text = [&](const Finding& step) { return in_words(step, *design); };
    return Object{{"steps", list_of(design->steps, step_text)},
                  {"findings", reasons_html(design->steps)},
                  {"caveat", if_any(design->caveat)}};
}

Data answer_html(const Report& report, const Conclusions& conclusions) {
    const auto sentence_data = [&](const Sentence& sentence) {
        return Object{{"evidence", std::string(name_of(sentence.evidence))},
                      {"is_named", must_name(sentence.evidence, report)},
                      {"text", sentence.text}};
    };
    std::string last_label;
    const auto decision_data = [&](const Decision& decision) {
        const bool is_repeated = std::exchange(last_label, decision.label) == decision.label;
        return Object{{"label", is_repeated ? "" : decision.label},
                      {"answer", list_of(decision.answer, sentence_data)},
                      {"findings", reasons_html(decision.topic.findings)}};
    };
    return render(
        embedded::kAnswerTemplate,
        Object{{"title", title_of(report)},
               {"kinds", list_of(evidence_of(report), sentence_data)},
               {"builds", if_any(builds_of(report))},
               {"cautions", texts(cautions_on(report))},
               {"overview", grid_data(conclusions.overview)},
               {"has_winners", has_a_winner(conclusions.overview)},
               {"legend", std::string(kDecisionsLegend)},
               {"notes", texts(conclusions.notes)},
               {"no_conclusion", if_any(conclusions.empty() ? std::string(kNoConclusion) : "")},
               {"has_decisions", has_grounds(conclusions)},
               {"decisions", list_of(conclusions.decisions, decision_data)},
               {"recommendation", recommendation_data(conclusions.recommendation)},
               {"run_notes", texts(notes_of(report))}});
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
    data.emplace("rows", list_of(rows_grids(run.file), grid_html));
    data.emplace("codec_legend", if_any(codec_legend(run.file)));
    data.emplace("storage_legend", if_any(storage_legend(run.file)));
    return data;
}

bool has_costs(const Source& run) {
    return std::ranges::any_of(run.file.rows, [](const results::Row& row) {
        return !row.costs.empty() || !row.functions.empty();
    });
}

}  // namespace

std::string html(const Report& report) {
    const Conclusions conclusions = conclude(report.runs, report.published, report.data_rate);
    Data page;
    page.set("title", title_of(report));
    page.set("runs", list_of(report.runs, run_data));
    page.set("has_runs", !report.runs.empty());
    page.set("has_one_run", report.runs.size() == 1);
    page.set("answer", answer_html(report, conclusions));
    page.set("has_cards", !conclusions.further.empty());
    page.set("cards", cards_data(conclusions.further));
    page.set("message_title",
             if_any(conclusions.messages.empty() ? "" : std::string(kWholeMessageTitle)));
    page.set("messages", messages_data(conclusions.messages));
    page.set("has_costs", std::ranges::any_of(report.runs, has_costs));
    page.set("side_by_side", grid_html(side_by_side(report.own())));
    page.set("published_rows", grid_html(published_grid(report)));
    page.set("published", list_of(report.published, source_data));
    page.set("style", std::string(embedded::kPageStyle));
    page.set("scripts",
             texts({std::string(embedded::kChartLibrary), std::string(embedded::kChartsScript),
                    std::string(embedded::kStorageScript), std::string(embedded::kCostsScript),
                    std::string(embedded::kMessageScript), std::string(embedded::kPageScript)}));
    return render(embedded::kPageTemplate, page);
}

}  // namespace espbench::report
