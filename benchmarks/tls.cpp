// Holds the TLS section to its targets. Run it on an idle machine: make benchmark NAME=tls
#include <algorithm>

#include "targets.hpp"

namespace {

using namespace espbench;
using namespace espbench::benchmarks;

// A delayed acknowledgement holds a reply back for 40 ms on Linux.
constexpr double kStallNs = 40e6;

}  // namespace

int main() {
    fmt::print("Evidence: host\n");
    bool all_met = true;
    measure({"tls.session"});  // Makes the PKI, which a user does once.
    results::ResultFile file = measure_within({"tls", "https", "syslog"}, 30, all_met);
    // The PC's OpenSSL may lack a suite.
    std::erase_if(file.rows, [](const auto& row) { return row.status == Outcome::skipped; });
    if (file.rows.empty()) throw std::runtime_error("every row was skipped");

    const auto not_computing = [](const results::Row& row) {
        return (row.median.value() - results::find_named(row.counters, "computing").value_or(0)) *
               static_cast<double>(row.batch.value());
    };
    const results::Row slowest = std::ranges::max(file.rows, {}, not_computing);
    all_met &= report(not_computing(slowest) < kStallNs / 2,
                      fmt::format("no stall: the longest wait in a sample is {:.1f} ms, in {}",
                                  not_computing(slowest) / 1e6, slowest.id));

    fmt::print("The lab's own time for each handshake:\n");
    for (const results::Row& row : file.rows) {
        if (const auto time = results::find_named(row.counters, "lab_us"))
            fmt::print("  {:<46}{:>6.0f} us\n", row.id, *time);
    }
    return all_met ? 0 : 1;
}
