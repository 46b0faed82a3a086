#include "results/import/run_collector.hpp"

#include <algorithm>
#include <utility>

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
    const Key key{counterpart->id, figure.bytes, figure.variant};
    const bool continues = continues_run(figure.benchmark);
    if (keys_.contains(key) || !continues) {
        // An operation that merely comes again is still under the same banner.
        if (continues) coming_ = runs_.back().facts;
        runs_.push_back({figure.benchmark, coming_});
        keys_.clear();
    }
    coming_.clear();
    keys_.insert(key);
    runs_.back().entries.push_back({figure, *counterpart, line});
    return true;
}

std::vector<LoggedRun> RunCollector::finish() {
    for (LoggedRun& run : runs_) run.facts.insert(of_all_.begin(), of_all_.end());
    return std::move(runs_);
}

// People run `openssl speed` once for each cipher, so facts that merely repeat start no run.
bool RunCollector::continues_run(Benchmark benchmark) const {
    if (runs_.empty() || runs_.back().finished || runs_.back().benchmark != benchmark) return false;
    if (coming_.contains(Fact::boot) || coming_.contains(Fact::wolfcrypt_banner)) return false;
    return std::ranges::includes(runs_.back().facts, coming_);
}

}  // namespace espbench::results
