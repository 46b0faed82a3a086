#include "cli/measurement.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/core.h>

#include "cli/progress.hpp"
#include "cli/resume.hpp"
#include "core/sampler.hpp"
#include "core/wall_time.hpp"
#include "report/soak_table.hpp"
#include "results/soak.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

class Measurement {
public:
    // It starts the servers at once, so that a fault in the user's files is bad input.
    Measurement(link::Device& device, Preparation& preparation, std::vector<link::CaseEntry> cases,
                fs::path output, Measured& measured)
        : device_(device),
          preparation_(preparation),
          cases_(std::move(cases)),
          output_(std::move(output)),
          measured_(measured),
          file_(measured.file) {
        join_network();
    }

    void measure_link() {
        if (is_networked_ && file_.run.link.empty()) preparation_.measure_link(device_, file_.run);
    }

    void measure_each(std::uint32_t samples, const std::string& name) {
        Progress progress(cases_, name);
        for (const link::CaseEntry& entry : cases_) {
            progress.starting(entry);
            file_.rows.push_back(measure_one(entry, samples));
            results::save(file_, output_);
            progress.finished(entry, file_.rows.back());
        }
    }

    // Whole rounds, so that every case has had as many turns.
    void soak(std::uint32_t samples, std::chrono::seconds duration) {
        std::vector<results::Soak> soaks(cases_.size());
        const auto deadline = Clock::now() + duration;
        std::int64_t heap = device_.heap_level();
        do {
            bool has_failed = false;
            for (std::size_t i = 0; i < cases_.size(); ++i) {
                const results::Row row = measure_one(cases_[i], samples);
                const std::int64_t before = std::exchange(heap, device_.heap_level());
                has_failed |= row.status == Outcome::failed;
                soaks[i].add(row, heap - before);
                file_.rows.resize(std::max(file_.rows.size(), i + 1));
                file_.rows[i] = soaks[i].row();
            }
            measured_.soak = report::soak_table(file_.run, soaks);
            results::save(file_, output_);
            if (!has_failed) continue;
            // Or one outage would fail every later round.
            device_.recover();
            heap = device_.heap_level();
        } while (Clock::now() < deadline);
    }

    [[nodiscard]] const std::string& current() const { return current_; }

private:
    void join_network() {
        const link::Device::Network network = preparation_.prepare(device_, cases_);
        is_networked_ = !network.address.empty();
        if (!file_.run.heap_free_connected) file_.run.heap_free_connected = network.heap_free;
    }

    results::Row measure_one(const link::CaseEntry& entry, std::uint32_t samples) {
        current_ = entry.id;
        // An access point that was missing at the start may have come since.
        if (entry.needs != Needs::nothing && !is_networked_) {
            join_network();
            measure_link();
        }
        return device_.measure(entry, samples);
    }

    link::Device& device_;
    Preparation& preparation_;
    std::vector<link::CaseEntry> cases_;
    bool is_networked_ = false;
    fs::path output_;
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
                 const fs::path& output, const std::string& name) {
    check_suits(options, device.description());
    Request request{options.selection, options.quick ? kQuickSamples : options.samples,
                    options.network.server};
    Measured measured{{.run = device.description(), .rows = {}, .unknown = {}}};
    results::ResultFile& file = measured.file;
    file.run.started = format_utc(std::time(nullptr)).view();
    if (options.resume && fs::exists(output)) file = take_up(output, device.description(), request);
    if (options.soak_s == 0) record(request, file.run);

    preparation.introduce(device);
    std::vector<link::CaseEntry> cases = select(request.selection, device.cases());
    drop_finished(cases, file);

    Measurement measurement(device, preparation, std::move(cases), output, measured);
    file.run.complete = false;
    try {
        results::save(file, output);
        measurement.measure_link();
        if (options.soak_s == 0) {
            measurement.measure_each(request.samples, name);
        } else {
            measurement.soak(request.samples, std::chrono::seconds(options.soak_s));
        }
        file.run.complete = true;
    } catch (const RunAborted& error) {
        measured.problem =
            fmt::format("{}, during {}. The {} finished rows are in {}{}.", error.what(),
                        measurement.current(), file.rows.size(), output.string(),
                        options.soak_s == 0 ? "; --resume goes on from there" : "");
    }
    results::save(file, output);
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

void set_aside(const fs::path& file) {
    if (fs::exists(file)) fs::rename(file, file.string() + ".old");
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
