// Holds the storage section to its targets, and its rates to fio's on the same folder. That is
// $ESPBENCH_DIR, or else build/. Run it on an idle machine: make benchmark NAME=storage
#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <nlohmann/json.hpp>

#include "core/statistics.hpp"
#include "results/json.hpp"
#include "simulated_card.hpp"
#include "suites/storage/families.hpp"
#include "suites/storage/files.hpp"
#include "targets.hpp"

namespace {

using namespace espbench;
using namespace espbench::benchmarks;
using test::operator+;

// Bytes a second for the row's own pattern: as many blocks, flushed as often. fio's own figure
// leaves no flush out, since the last block is flushed like the others.
double rate_of_fio(const results::Row& row, const std::string& folder) {
    const bool reads = row.traits.action == "read";
    const std::uint64_t pass = row.batch.value();
    const std::uint64_t bytes = row.traits.size * pass;
    const std::string file = folder + "/espbench-fio.tmp";
    const test::Command common{"fio",
                               "--name=espbench",
                               "--filename=" + file,
                               "--ioengine=sync",
                               "--fallocate=none",
                               "--output-format=json",
                               fmt::format("--bs={}", row.traits.size)};
    const test::Finished finished = test::run(
        common +
        (reads
             ? test::Command{"--rw=read", "--direct=1", fmt::format("--size={}", 2 * bytes),
                             fmt::format("--io_size={}", row.n.value() * bytes)}
             : test::Command{"--rw=write", "--create_on_open=1", "--end_fsync=1",
                             fmt::format("--size={}", row.n.value() * bytes),
                             fmt::format("--fsync={}", row.traits.mode == "durable" ? 1 : pass)}));
    std::filesystem::remove(file);
    if (finished.status != 0) throw std::runtime_error("fio failed: " + finished.err);
    return results::parse_json(finished.out).at("jobs").at(0).at(row.traits.action).at("bw_bytes");
}

// A disk's speed drifts, so the two take turns, and the median of their ratios counts. The usual
// five passes can be over in 20 ms, of which fio's start would be a large part.
bool agrees_with_fio(const std::string& id, const std::string& folder) {
    constexpr int kTurns = 7;
    std::vector<double> ours;
    std::vector<double> theirs;
    std::vector<double> ratios;
    for (int turn = 0; turn < kTurns; ++turn) {
        const results::Row row = measure({id, "--dir", folder, "--samples", "20"}).rows.at(0);
        ours.push_back(row.traits.size * 1e9 / row.mean.value());
        theirs.push_back(rate_of_fio(row, folder));
        ratios.push_back(ours.back() / theirs.back());
    }
    for (auto* values : {&ours, &theirs, &ratios}) std::ranges::sort(*values);
    const double difference = 100 * (median(ratios) - 1);
    return report(std::abs(difference) <= 15,
                  fmt::format("{:<38}{:>8.1f} MB/s, fio {:>7.1f}: {:+.0f} % (target 15)", id,
                              median(ours) / 1e6, median(theirs) / 1e6, difference));
}

// The cases in RAM, NVS and the raw flash get the rest of the 5 minutes.
bool is_quick_on_a_slow_card() {
    constexpr double kLimitS = 270;
    SimulatedCard card;
    const std::uint64_t started_ms = port::uptime_ms();
    walk(std::array<Suite, 1>{suites::media_cases}, [&](Case subject) {
        const auto body = [&](Bench& bench) {
            return suites::measure_file(bench, subject.traits, {card, limits_of("sdspi", 0)});
        };
        subject.body = body;
        Bench bench(subject, {});
        if (!bench.run() || bench.row().outcome != Outcome::ok)
            throw std::runtime_error(bench.row().reason.c_str());
        card.start_and_clear_away();
    });
    const double seconds = static_cast<double>(port::uptime_ms() - started_ms) / 1000;
    return report(
        seconds <= kLimitS,
        fmt::format(
            "storage.file on a simulated card at 1.5 MB/s: {:.0f} MB in {:.0f} s (target {} s)",
            card.bytes_written() / 1e6, seconds, kLimitS));
}

}  // namespace

int main() {
    fmt::print("Evidence: host\n");
    const char* named =
        std::getenv("ESPBENCH_DIR");  // NOLINT(concurrency-mt-unsafe): no thread yet.
    const std::string folder = named != nullptr ? named : test::in_project("build");
    bool all_met = true;
    measure_within({"storage", "--dir", folder}, 60, all_met);
    for (const char* kind : {"write.sequential", "write.durable", "read.sequential"}) {
        for (const int block : {4096, 65536})
            all_met &= agrees_with_fio(fmt::format("storage.file.{}/{}", kind, block), folder);
    }
    all_met &= is_quick_on_a_slow_card();
    return all_met ? 0 : 1;
}
