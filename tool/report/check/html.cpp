// A verdict's page as one file of HTML, with no script. page.mustache lays it out.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "report/advice.hpp"
#include "report/check/page.hpp"
#include "report/templates.hpp"
#include "report/wording.hpp"

namespace espbench::embedded {
extern const std::string_view kVerdictTemplate;
}

namespace espbench::report::verdicts {
namespace {

Data concern_data(const advice::Reason& reason) {
    return Object{
        {"weight", word_for(reason.weight)}, {"text", reason.text}, {"fix", if_any(reason.fix)}};
}

Data proposal_data(const Proposal& proposal) {
    return Object{{"name", proposal.title},
                  {"gain", proposal.brief_gain},
                  {"price", if_any(proposal.price)},
                  {"step", if_any(proposal.change->step)},
                  {"settings", list_of(proposal.change->lines, if_any)}};
}

Data changes_data(const Page::Changes& changes) {
    return Object{{"heading", changes.title},
                  {"proposals", list_of(changes.proposals, proposal_data)}};
}

// A cell for each chip.
Data cells_data(const std::vector<std::string>& cells, const Page& page) {
    Data list(Data::type::list);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        list.push_back(
            Object{{"text", cells[i]}, {"is_chosen", page.chips[i] == page.chosen_chip}});
    }
    return list;
}

// The height of the page in points, at that size of type. A letter is taken to be as wide as in
// DejaVu Sans, the widest usual font, and the sheet as narrow as A4.
double printed_height(const Page& page, double points) {
    const double letters_in_a_line = 527 / (0.56 * points);
    double lines = 4;  // The title and the margins.
    const auto add = [&](std::size_t letters, double share_of_width) {
        lines +=
            0.1 + std::ceil(static_cast<double>(letters) / (share_of_width * letters_in_a_line));
    };
    add(page.verdict.size(), 0.8);
    add(page.choice.size(), 1);
    for (const advice::Reason& reason : page.concerns)
        add(reason.text.size() + reason.fix.size(), 0.85);
    add(page.fine.size(), 0.9);
    for (const auto& [label, cells] : page.lines) {
        std::size_t widest = 0;
        for (const std::string& cell : cells) widest = std::max(widest, cell.size() + 1);
        add(cells.empty() ? label.size()
                          : std::max(widest * cells.size() * 4 / 3, label.size() * 4),
            1);
        lines += 0.15;
    }
    for (const Page::Changes& changes : page.changes) {
        lines += 2;
        for (const Proposal& each : changes.proposals) {
            const Improvement& change = *each.change;
            add(joined({each.title, each.brief_gain, each.price, change.step,
                        joined(change.lines, " ")},
                       " ")
                    .size(),
                0.85);
        }
    }
    for (const std::string& note : page.notes) add(note.size(), 1.1);
    return lines * 1.25 * points;
}

// The largest that fits one sheet, since the page has no script to find that out.
double size_of_type(const Page& page) {
    constexpr double kHeightOfLetterPaper = 735;  // Less its margins. A4 is taller.
    double points = 10;
    while (points > 6 && printed_height(page, points) > kHeightOfLetterPaper) points -= 0.25;
    return points;
}

Data page_data(const Page& page, advice::Answer answer) {
    const auto line_data = [&](const Page::Line& line) {
        return Object{{"label", line.label},
                      {"is_heading", line.cells.empty()},
                      {"cells", cells_data(line.cells, page)}};
    };
    return Object{{"title", page.title},
                  {"points", fmt::to_string(size_of_type(page))},
                  {"answer", word_for(answer)},
                  {"verdict", page.verdict},
                  {"choice", if_any(page.choice)},
                  {"concerns", list_of(page.concerns, concern_data)},
                  {"fine", if_any(page.fine)},
                  {"chips", cells_data(page.chips, page)},
                  {"columns", std::to_string(page.chips.size() + 1)},
                  {"lines", list_of(page.lines, line_data)},
                  {"changes", list_of(page.changes, changes_data)},
                  {"notes", list_of(page.notes, if_any)}};
}

}  // namespace
}  // namespace espbench::report::verdicts

namespace espbench::report {

std::string as_html(const advice::Verdict& verdict) {
    return render(embedded::kVerdictTemplate,
                  verdicts::page_data(verdicts::page_of(verdict), verdict.answer()));
}

}  // namespace espbench::report
