// The rounds of one device, and its soak.
#include <algorithm>
#include <ctime>
#include <thread>

#include <fmt/core.h>

#include "core/wall_time.hpp"
#include "results/rounds.hpp"
#include "runner/progress.hpp"
#include "runner/resume.hpp"
#include "runner/schedule.hpp"

namespace espbench::runner {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Pass = Session::Pass;

void pause_until(Clock::time_point end) {
    while (Clock::now() < end) {
        if (os::interrupted()) throw RunAborted("interrupted");
        std::this_thread::sleep_for(20ms);
    }
}

// Those with no row in the file, and then those whose row is not ok or lacks rounds.
std::vector<link::CaseEntry> unfinished(const std::vector<link::CaseEntry>& cases, Session& session,
                                        const RoundPlan& plan) {
    std::vector<link::CaseEntry> due;
    for (const link::CaseEntry& entry : cases) {
        if (session.row_for(entry) == nullptr) due.push_back(entry);
    }
    // A case that has hung the board may do so again, and must not keep the others from their turn.
    std::ranges::copy_if(cases, std::back_inserter(due), [&](const link::CaseEntry& entry) {
        const results::Row* row = session.row_for(entry);
        return row != nullptr && (row->status != Outcome::ok ||
                                  plan.next_samples(*row, std::chrono::duration<double>::max()));
    });
    return due;
}

// A case that is still to be measured, for the first time or once more.
struct Turn {
    link::CaseEntry entry;
    std::optional<std::uint32_t> samples;
    std::vector<results::Row> rounds{};
    Clock::duration spent{};
};

// A resumed file may have its first rounds.
Turn first_turn(const link::CaseEntry& entry, const results::Row* row, const RoundPlan& plan) {
    if (has(entry.needs, Needs::medium)) return {entry, plan.samples()};
    if (row == nullptr || row->status != Outcome::ok) return {entry, plan.first_samples()};
    return {entry, plan.next_samples(*row, {}), {*row}};
}

const results::Row& take(Session& session, Turn& turn, const RoundPlan& plan) {
    const auto start = Clock::now();
    results::Row row = session.measure(turn.entry, turn.samples.value_or(0),
                                       turn.rounds.empty() ? Pass::with_memory : Pass::time_alone);
    turn.spent += Clock::now() - start;
    turn.samples.reset();
    if (plan.has_rounds() && !has(turn.entry.needs, Needs::medium) && row.status == Outcome::ok &&
        !row.samples.empty()) {
        turn.rounds.push_back(row);
        row = results::joined_rounds(turn.rounds);
        turn.samples = plan.next_samples(row, turn.spent);
    } else if (!turn.rounds.empty()) {
        row = results::failed_after(results::joined_rounds(turn.rounds), row.reason);
    }
    return session.keep(turn.entry, std::move(row));
}

void measure_each(Session& session, const std::vector<link::CaseEntry>& cases,
                  const RoundPlan& plan, OutputFile& output, const std::string& name) {
    std::vector<Turn> turns;
    for (const link::CaseEntry& entry : cases)
        turns.push_back(first_turn(entry, session.row_for(entry), plan));
    Progress progress(name);
    Clock::time_point next_start;
    for (std::uint32_t round = 1; !turns.empty(); ++round) {
        if (round > 1) session.device().restart_if_a_program();
        pause_until(next_start);
        next_start = Clock::now() + plan.least_spacing();
        std::vector<link::CaseEntry> due(turns.size());
        std::ranges::transform(turns, due.begin(), &Turn::entry);
        progress.begin_round(due, round, plan.usual_rounds());
        const std::size_t first = first_in_round(round, turns.size());
        for (std::size_t i = 0; i < turns.size(); ++i) {
            Turn& turn = turns[(first + i) % turns.size()];
            progress.starting(turn.entry);
            progress.finished(turn.entry, take(session, turn, plan));
            output.save_now_and_then(session.file());
        }
        std::erase_if(turns, [](const Turn& turn) { return !turn.samples; });
    }
}

// Whole rounds, so that every case that passes has had as many turns.
void soak(Session& session, const std::vector<link::CaseEntry>& cases, const Plan& plan,
          OutputFile& output, std::vector<results::Soak>& finished) {
    std::vector<results::Soak> soaks(cases.size());
    std::vector<Backoff> backoffs(cases.size());
    const auto deadline = Clock::now() + std::chrono::seconds(plan.soak_s);
    do {
        bool has_failed = false;
        for (std::size_t i = 0; i < cases.size(); ++i) {
            if (Clock::now() < backoffs[i].due()) continue;
            const std::int64_t heap = session.device().heap_level();
            const results::Row row = session.measure(cases[i], plan.samples);
            backoffs[i].note(row.status, Clock::now());
            has_failed |= row.status == Outcome::failed;
            // A device that has failed may be gone, and the row comes first.
            soaks[i].add(row, row.status == Outcome::ok ? session.device().heap_level() - heap : 0);
            session.keep(cases[i], soaks[i].row());
        }
        finished = soaks;
        output.save_now_and_then(session.file());
        // Or one outage would fail every later round.
        if (has_failed) session.device().recover();
        pause_until(std::min(std::ranges::min(backoffs, {}, &Backoff::due).due(), deadline));
    } while (Clock::now() < deadline);
}

}  // namespace

void check_suits(const Plan& plan, const results::Run& run) {
    if (!plan.target.profile.empty() && plan.target.profile != run.profile) {
        throw BadInput(fmt::format("the target was built with the {} profile, not {}.", run.profile,
                                   plan.target.profile));
    }
    if (plan.soak_s != 0 && run.clock_resolution == 0.0)
        throw BadInput(
            "a count of instructions does not change with time. Soak the host or a board.");
}

Measured measure(Session session, Plan plan, OutputFile& output, const std::string& name) {
    results::ResultFile& file = session.file();
    check_suits(plan, file.run);
    file.run.started = format_utc(std::time(nullptr)).view();
    if (plan.resume && std::filesystem::exists(output.path())) {
        file = take_up(output.path(), file.run, plan);
        output.take_over();
    }
    if (plan.soak_s == 0) record(plan, file.run);
    const RoundPlan rounds(plan.samples, file.run);
    session.use(plan.media);
    const auto cases = unfinished(select(plan.selection, session.offered()), session, rounds);
    // Before the first save, so that a fault in the user's files is bad input.
    session.prepare(needs_of(cases));
    if (const std::string notice = notice_of_writing(cases, plan.media, file.run, plan.samples);
        !notice.empty())
        fmt::print(stderr, "{}{}", notice,
                   plan.soak_s == 0 ? "" : "A soak writes that in each of its rounds.\n");

    Measured measured{name, output.path()};
    file.run.complete = false;
    try {
        output.save(file);
        session.measure_link();
        if (plan.soak_s == 0) {
            measure_each(session, cases, rounds, output, name);
        } else {
            soak(session, cases, plan, output, measured.soaks);
        }
        file.run.complete = true;
    } catch (const RunAborted& error) {
        measured.problem = fmt::format("{}, during {}. ", error.what(), session.current());
    }
    output.save(file);
    if (!output.problem().empty()) {
        measured.problem += "These rows are not all saved: " + output.problem();
    } else if (!file.run.complete) {
        measured.problem += fmt::format("The {} finished rows are in {}{}.", file.rows.size(),
                                        output.path().string(),
                                        plan.soak_s == 0 ? "; --resume goes on from there" : "");
    }
    measured.file = std::move(file);
    return measured;
}

}  // namespace espbench::runner
