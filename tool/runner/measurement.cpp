#include "runner/measurement.hpp"

#include <algorithm>
#include <ctime>
#include <thread>

#include <fmt/core.h>

#include "core/sampler.hpp"
#include "core/wall_time.hpp"
#include "report/soak_table.hpp"
#include "results/rounds.hpp"
#include "results/soak.hpp"
#include "runner/progress.hpp"
#include "runner/resume.hpp"
#include "runner/schedule.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Pass = link::Device::Pass;

void pause_until(Clock::time_point end) {
    while (Clock::now() < end) {
        if (os::interrupted()) throw RunAborted("interrupted");
        std::this_thread::sleep_for(20ms);
    }
}

// A file of hundreds of rows takes longer to write than a PC takes for a case.
constexpr auto kSavingInterval = 500ms;

class Measurement {
public:
    // It starts the servers at once, so that a fault in the user's files is bad input.
    Measurement(link::Device& device, Preparation& preparation, std::vector<link::CaseEntry> cases,
                bool can_measure_link, OutputFile& output, Measured& measured)
        : device_(device),
          preparation_(preparation),
          cases_(std::move(cases)),
          can_measure_link_(can_measure_link),
          output_(output),
          measured_(measured),
          file_(measured.file) {
        join_network();
    }

    void measure_link() {
        if (is_networked_ && can_measure_link_ && file_.run.link.empty())
            preparation_.measure_link(device_, file_.run);
    }

    void measure_each(const RoundPlan& plan, const std::string& name) {
        std::vector<Turn> turns;
        for (const link::CaseEntry& entry : cases_) turns.push_back(first_turn(entry, plan));
        Progress progress(name);
        Clock::time_point next_start;
        for (std::uint32_t round = 1; !turns.empty(); ++round) {
            if (round > 1) device_.restart_if_a_program();
            pause_until(next_start);
            next_start = Clock::now() + plan.least_spacing();
            std::vector<link::CaseEntry> due(turns.size());
            std::ranges::transform(turns, due.begin(), &Turn::entry);
            progress.begin_round(due, round, plan.usual_rounds());
            const std::size_t first = first_in_round(round, turns.size());
            for (std::size_t i = 0; i < turns.size(); ++i) {
                Turn& turn = turns[(first + i) % turns.size()];
                progress.starting(turn.entry);
                progress.finished(turn.entry, take(turn, plan));
                save_now_and_then();
            }
            std::erase_if(turns, [](const Turn& turn) { return !turn.samples; });
        }
    }

    // Whole rounds, so that every case that passes has had as many turns.
    void soak(std::uint32_t samples, std::chrono::seconds duration) {
        std::vector<results::Soak> soaks(cases_.size());
        std::vector<Backoff> backoffs(cases_.size());
        const auto deadline = Clock::now() + duration;
        do {
            bool has_failed = false;
            for (std::size_t i = 0; i < cases_.size(); ++i) {
                if (Clock::now() < backoffs[i].due()) continue;
                const std::int64_t heap = device_.heap_level();
                const results::Row row = measure_one(cases_[i], samples, Pass::with_memory);
                backoffs[i].note(row.status, Clock::now());
                has_failed |= row.status == Outcome::failed;
                // A device that has failed may be gone, and the row comes first.
                soaks[i].add(row, row.status == Outcome::ok ? device_.heap_level() - heap : 0);
                put(cases_[i], soaks[i].row());
            }
            measured_.soak = report::soak_table(file_.run, soaks);
            save_now_and_then();
            // Or one outage would fail every later round.
            if (has_failed) device_.recover();
            pause_until(std::min(std::ranges::min(backoffs, {}, &Backoff::due).due(), deadline));
        } while (Clock::now() < deadline);
    }

    [[nodiscard]] const std::string& current() const { return current_; }

private:
    // A case that is still to be measured, for the first time or once more.
    struct Turn {
        link::CaseEntry entry;
        std::optional<std::uint32_t> samples;
        std::vector<results::Row> rounds{};
        Clock::duration spent{};
    };

    // A resumed file may have its first rounds.
    [[nodiscard]] Turn first_turn(const link::CaseEntry& entry, const RoundPlan& plan) const {
        const results::Row* row = find_row(file_, entry);
        if (row == nullptr || row->status != Outcome::ok) return {entry, plan.first_samples()};
        return {entry, plan.next_samples(*row, {}), {*row}};
    }

    const results::Row& take(Turn& turn, const RoundPlan& plan) {
        const auto start = Clock::now();
        results::Row row = measure_one(turn.entry, turn.samples.value_or(0),
                                       turn.rounds.empty() ? Pass::with_memory : Pass::time_alone);
        turn.spent += Clock::now() - start;
        turn.samples.reset();
        if (plan.has_rounds() && row.status == Outcome::ok && !row.samples.empty()) {
            turn.rounds.push_back(row);
            row = results::joined_rounds(turn.rounds);
            turn.samples = plan.next_samples(row, turn.spent);
        } else if (!turn.rounds.empty()) {
            row = results::failed_after(results::joined_rounds(turn.rounds), row.reason);
        }
        return put(turn.entry, std::move(row));
    }

    const results::Row& put(const link::CaseEntry& entry, results::Row row) {
        const results::Row* earlier = find_row(file_, entry);
        if (earlier == nullptr) return file_.rows.emplace_back(std::move(row));
        results::keep_passed_rounds(*earlier, row);
        return file_.rows[static_cast<std::size_t>(earlier - file_.rows.data())] = std::move(row);
    }

    void save_now_and_then() {
        if (Clock::now() < next_save_) return;
        output_.save(file_);
        next_save_ = Clock::now() + kSavingInterval;
    }

    void join_network() {
        const link::Device::Network network = preparation_.prepare(device_, cases_);
        is_networked_ = !network.address.empty();
        if (!file_.run.heap_free_connected) file_.run.heap_free_connected = network.heap_free;
    }

    results::Row measure_one(const link::CaseEntry& entry, std::uint32_t samples, Pass pass) {
        current_ = entry.id;
        // An access point that was missing at the start may have come since.
        if (has(entry.needs, Needs::lab) && !is_networked_) {
            join_network();
            measure_link();
        }
        return device_.measure(entry, samples, pass);
    }

    link::Device& device_;
    Preparation& preparation_;
    std::vector<link::CaseEntry> cases_;
    bool can_measure_link_;
    bool is_networked_ = false;
    OutputFile& output_;
    Clock::time_point next_save_;
    Measured& measured_;
    results::ResultFile& file_;
    std::string current_ = "the set-up";
};

void check_suits(const RunOptions& options, const results::Run& run) {
    if (!options.profile.empty() && options.profile != run.profile) {
        throw BadInput(fmt::format("the target was built with the {} profile, not {}.", run.profile,
                                   options.profile));
    }
    if (options.soak_s != 0 && run.clock_resolution == 0.0)
        throw BadInput(
            "a count of instructions does not change with time. Soak the host or a board.");
}

}  // namespace

bool Measured::has_failure() const {
    return !problem.empty() ||
           std::ranges::count(file.rows, Outcome::failed, &results::Row::status) != 0;
}

Measured measure(link::Device& device, Preparation& preparation, const RunOptions& options,
                 OutputFile& output, const std::string& name) {
    check_suits(options, device.description());
    Request request{options.selection, options.quick ? kQuickSamples : options.samples,
                    options.network.server};
    Measured measured{{.run = device.description(), .rows = {}, .unknown = {}}};
    results::ResultFile& file = measured.file;
    file.run.started = format_utc(std::time(nullptr)).view();
    if (options.resume && fs::exists(output.path())) {
        file = take_up(output.path(), device.description(), request);
        output.take_over();
    }
    if (options.soak_s == 0) record(request, file.run);

    preparation.introduce(device);
    const RoundPlan plan(request.samples, file.run);
    const std::vector<link::CaseEntry> offered = device.cases();
    Measurement measurement(device, preparation,
                            unfinished(select(request.selection, offered), file, plan),
                            can_measure_link(offered), output, measured);
    file.run.complete = false;
    try {
        output.save(file);
        measurement.measure_link();
        if (options.soak_s == 0) {
            measurement.measure_each(plan, name);
        } else {
            measurement.soak(request.samples, std::chrono::seconds(options.soak_s));
        }
        file.run.complete = true;
    } catch (const RunAborted& error) {
        measured.problem = fmt::format("{}, during {}. ", error.what(), measurement.current());
    }
    output.save(file);
    if (!output.problem().empty()) {
        measured.problem += "These rows are not all saved: " + output.problem();
    } else if (!file.run.complete) {
        measured.problem += fmt::format("The {} finished rows are in {}{}.", file.rows.size(),
                                        output.path().string(),
                                        options.soak_s == 0 ? "; --resume goes on from there" : "");
    }
    return measured;
}

fs::path prepare_folder(const std::string& named, const char* usual) {
    const fs::path folder = named.empty() ? os::state_folder() / usual : fs::path(named);
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error) return folder;
    throw BadInput(fmt::format("several runs need a folder, and '{}' cannot be one: {}.",
                               folder.string(), error.message()));
}

std::string as_file_name(std::string_view text) {
    std::string name;
    for (const char letter : text) {
        const bool is_safe = std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                             (letter == '.' && !name.empty());
        if (is_safe) name += letter;
        if (!is_safe && !name.empty() && !name.ends_with('-')) name += '-';
    }
    return name;
}

}  // namespace espbench::cli
