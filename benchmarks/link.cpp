// The targets of the link: a noisy line, the protocol's share at 115200 baud, and sixteen boards.
#include <list>

#include "runner/run.hpp"
#include "support/simulated_board.hpp"
#include "targets.hpp"

namespace {

using namespace espbench;
using benchmarks::report;

std::ptrdiff_t count_ok(const results::ResultFile& file) {
    return std::ranges::count(file.rows, Outcome::ok, &results::Row::status);
}

bool survives_noise(const results::ResultFile& clean) {
    const test::SimulatedBoard board({.one_bad_byte_in = 1000});
    const results::ResultFile noisy = benchmarks::measure({"--quick", "--port", board.port()});
    const auto same = [](const results::Row& one, const results::Row& other) {
        return one.id == other.id && one.status == other.status && one.n == other.n;
    };
    return report(std::ranges::equal(noisy.rows, clean.rows, same),
                  fmt::format("1 byte in 1,000 bad: {} of {} rows, after {} bad bytes",
                              noisy.rows.size(), clean.rows.size(), board.bad_bytes()));
}

std::size_t bytes_of_a_whole_run() {
    const test::SimulatedBoard board;
    const test::TemporaryFolder folder;
    runner::Plan plan;
    plan.target.port = board.port();
    runner::Preparation preparation(plan.network);
    runner::Session session(runner::open_target(plan.target), preparation);
    // Or the Linux port would get a PC's many rounds, where a board gets one.
    session.file().run.evidence = Evidence::silicon;
    runner::OutputFile output(folder / "results.json");
    if (runner::measure(std::move(session), plan, output).has_failure())
        throw std::runtime_error("the run through the simulated board failed");
    return board.bytes_carried();
}

// A board's time in software is estimated from below: rv32's counts at one cycle each and 160 MHz,
// for the least number of iterations that the sampler takes.
bool is_light_at_115200(const results::ResultFile& counts) {
    constexpr double kHertz = 160e6;
    constexpr double kBytesPerSecond = 11'520;
    double board_s = 0;
    for (const results::Row& row : counts.rows) {
        const double seconds =
            row.median.value_or(0) * static_cast<double>(row.batch.value_or(1)) / kHertz;
        board_s += seconds * (2 + (seconds > 2 ? 3 : seconds > 0.2 ? 5 : 11));
    }
    const double line_s = static_cast<double>(bytes_of_a_whole_run()) / kBytesPerSecond;
    return report(line_s < board_s / 10,
                  fmt::format("115200 baud: {:.0f} s on the line for an estimated {:.0f} s of "
                              "measuring, {:.1f} % (target 10 %)",
                              line_s, board_s, 100 * line_s / board_s));
}

// The tool's peak memory in kB, or 0 if a board lost a row.
long peak_kb(std::size_t count, std::ptrdiff_t rows) {
    const test::TemporaryFolder folder;
    const std::list<test::SimulatedBoard> boards(count);
    test::Command command = test::espbench(
        {"run", "crypto.hash", "crypto.aead", "https.post", "--quick", "-o", folder / "rack"});
    for (const auto& board : boards) command.insert(command.end(), {"--port", board.port()});
    command.insert(command.begin(),
                   {"/usr/bin/time", "--format=%M", "--output=" + folder / "peak"});
    if (test::run(command).status != 0) return 0;
    const auto whole = std::ranges::count_if(
        std::filesystem::directory_iterator(folder / "rack"),
        [&](const auto& entry) { return count_ok(results::load(entry.path())) == rows; });
    return std::cmp_equal(whole, count) ? std::stol(test::slurp(folder / "peak")) : 0;
}

bool serves_sixteen() {
    const auto rows =
        count_ok(benchmarks::measure({"crypto.hash", "crypto.aead", "https.post", "--quick"}));
    const long four = peak_kb(4, rows);
    const long sixteen = peak_kb(16, rows);
    return report(
        four != 0 && sixteen != 0 && sixteen <= 4 * four,
        fmt::format("16 boards of {} rows: {} kB, and 4 boards {} kB", rows, sixteen, four));
}

}  // namespace

// An argument names the file of a whole rv32 run, which saves making one.
int main(int argc, char** argv) {
    bool all_met = survives_noise(benchmarks::measure({"--quick"}));
    all_met &= serves_sixteen();
    all_met &= is_light_at_115200(argc > 1 ? results::load(argv[1])
                                           : benchmarks::measure({"--target", "rv32"}));
    return all_met ? 0 : 1;
}
