#include "results/import/run_collector.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "results/import/logged_run.hpp"
#include "results/pattern.hpp"

namespace espbench::results {

void RunCollector::note(std::string_view line) {
    const Facts facts = printed_facts(line);
    if (facts.contains(Fact::boot)) coming_.clear();
    for (const auto& [fact, value] : facts) coming_[fact] = value;
    of_all_.merge(written_facts(line));

    static const Pattern failure(" failed: ", R"(Benchmark .* failed: -?\d)");
    if (last_was_mapped_ && failure.find(line)) runs_.back().entries.back().failed = true;
    if (!runs_.empty() && line.find("Benchmark complete") != std::string_view::npos) {
        runs_.back().finished = true;
        coming_.clear();
    }
}

bool RunCollector::add(const Figure& figure, const UnmappedLine& line) {
    const auto counterpart = counterpart_of(figure.benchmark, figure.operation);
    last_was_mapped_ = counterpart.has_value();
    if (!counterpart) return false;
    if (!continues_run(figure.benchmark)) runs_.push_back({figure.benchmark, coming_});
    coming_.clear();
    runs_.back().entries.push_back({figure, *counterpart, line});
    return true;
}

std::vector<LoggedRun> RunCollector::finish() {
    std::vector<LoggedRun> runs;
    for (LoggedRun& run : runs_) {
        run.facts.insert(of_all_.begin(), of_all_.end());
        std::ranges::move(split_at_repeats(std::move(run)), std::back_inserter(runs));
    }
    return runs;
}

// People run `openssl speed` once for each cipher, so facts that merely repeat start no run.
bool RunCollector::continues_run(Benchmark benchmark) const {
    if (runs_.empty() || runs_.back().finished || runs_.back().benchmark != benchmark) return false;
    if (coming_.contains(Fact::boot) || coming_.contains(Fact::wolfcrypt_banner)) return false;
    return std::ranges::includes(runs_.back().facts, coming_);
}

}  // namespace espbench::results
