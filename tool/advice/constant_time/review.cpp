#include "advice/constant_time/review.hpp"

#include <ctime>
#include <utility>

#include <fmt/core.h>

#include "advice/constant_time/examination.hpp"
#include "core/wall_time.hpp"
#include "runner/progress.hpp"
#include "runner/recording.hpp"

namespace espbench::advice::constant_time {
namespace {

struct Reviewed {
    results::Row row;
    std::optional<Verdict> verdict{};
};

// Only the ordinary run checks the answer, which nobody knows for another secret.
Reviewed review_case(runner::TracingSession& session, const link::CaseEntry& entry,
                     const emulator::Image& image) {
    if (entry.needs != Needs::nothing) {
        return {results::row_for(entry, Outcome::skipped,
                                 "it needs a peer, so no two runs of it are the same")};
    }
    auto [row, trace] = session.run(entry, std::nullopt);
    if (row.status != Outcome::ok || (trace.secrets.empty() && !trace.has_left_secrets_out))
        return {std::move(row)};
    return {std::move(row),
            examine([&](const auto& request) { return session.run(entry, request); }, image)};
}

// A filter that was named, and under which nothing was examined, must not pass with the others.
std::vector<std::string> idle_among(std::vector<std::string> filters,
                                    const std::vector<link::CaseEntry>& examined) {
    if (filters.empty()) filters.emplace_back("*");
    std::erase_if(filters, [&](const std::string& filter) {
        return std::ranges::any_of(examined, [&](const link::CaseEntry& entry) {
            return runner::is_chosen({filter}, entry.id, entry.traits, entry.effort);
        });
    });
    return filters;
}

}  // namespace

SavedReview review(const runner::Plan& plan, const runner::OutputCheck& check) {
    runner::OutputFile output = runner::output_file(plan.output, false);
    check(output.path());
    const auto image = runner::load_image(runner::rv32_image_of(plan.target));
    runner::Preparation preparation{runner::Settings{}};
    runner::TracingSession session(image, preparation);

    SavedReview saved{{session.session().file()}, output.path()};
    results::ResultFile& file = saved.review.file;
    runner::check_suits(plan, file.run);
    const auto cases = runner::select(plan.selection, session.session().offered());
    file.run.started = format_utc(std::time(nullptr)).view();
    file.run.complete = false;

    std::vector<link::CaseEntry> examined;
    runner::Progress progress("");
    progress.begin_round(cases, 1, 1);
    try {
        for (const link::CaseEntry& entry : cases) {
            output.save_now_and_then(file);
            progress.starting(entry);
            const auto [row, verdict] = review_case(session, entry, *image);
            progress.finished(entry, row);
            file.rows.push_back(verdict ? with_verdict(row, *verdict) : row);
            saved.review.verdicts.push_back(verdict);
            if (verdict) examined.push_back(entry);
        }
        file.run.complete = true;
        saved.review.idle_filters = idle_among(plan.selection.filters, examined);
    } catch (const RunAborted& error) {
        saved.problem =
            fmt::format("{}, during {}. The {} finished rows are in {}.", error.what(),
                        session.session().current(), file.rows.size(), output.path().string());
    }
    output.save(file);
    if (!output.problem().empty()) saved.problem = "These rows are not saved: " + output.problem();
    return saved;
}

}  // namespace espbench::advice::constant_time
