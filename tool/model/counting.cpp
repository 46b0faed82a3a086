// Records the work of every case, in each build that `estimate` knows.
#include <algorithm>

#include <fmt/core.h>

#include "model/builds.hpp"
#include "model/counts.hpp"
#include "runner/recording.hpp"
#include "sdk/rv32_image.hpp"

namespace espbench::model {
namespace {

using Cases = std::vector<link::CaseEntry>;

std::string why_not_counted(const link::CaseEntry& entry) {
    // A sustained transfer is skipped at once, for a reason that holds with --chip too.
    if (entry.effort == Effort::lengthy && entry.traits.role != Role::transfer)
        return "it has no built-in count: try 'run --chip'";
    if (entry.traits.fits({.role = Role::handshake, .algorithm = "dhe2048"}))
        return "not every PC can take part in it, so it has no built-in count: try 'run --chip'";
    return "";
}

results::RecordedRow as_count(const results::RecordedRow& recorded) {
    const results::Row& row = recorded.row;
    if (row.status == Outcome::failed)
        throw RunAborted(fmt::format("{} failed: {}", row.id, row.reason));
    results::Row count = row_for(row, row.status, row.reason);
    count.unit = row.unit;
    count.bytes = row.bytes;
    count.median = row.median;
    count.heap_kept = row.heap_kept;
    count.counters = row.counters;
    count.conditions = row.conditions;
    return {count, recorded.work};
}

// X25519 has none.
bool can_use_fixed_point_tables(const results::RecordedRow& count) {
    return std::ranges::any_of(count.work, [](const results::Work& work) {
        return work.job.kind == results::Kind::point && work.job.curve != results::kCurve25519;
    });
}

// `plain` is the same level's build without the tables, for a build with them.
Counted count_build(std::string_view level, const Counted* plain) {
    const auto choose = [&](const results::Run& /*image*/, Cases cases) {
        std::erase_if(cases, [&](const link::CaseEntry& entry) {
            if (plain == nullptr)
                return has(entry.needs, Needs::radio) || entry.effort == Effort::on_request;
            const results::RecordedRow* row = plain->find(entry.id, entry.provider);
            return row == nullptr || !can_use_fixed_point_tables(*row);
        });
        return cases;
    };
    fmt::print(stderr, "Counting {}\n", build_name(level, plain != nullptr));
    runner::Preparation preparation;
    const runner::Recording recording =
        runner::record(sdk::Rv32Image::with_options(build_options(level, plain != nullptr)).file(),
                       preparation, choose, why_not_counted);
    if (!recording.problem.empty()) throw RunAborted(recording.problem);
    Counted counted{recording.run};
    counted.run.build.clear();
    for (const results::RecordedRow& row : recording.rows) counted.rows.push_back(as_count(row));
    return counted;
}

}  // namespace

void count_work(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    for (const std::string_view level : kCountedLevels) {
        const Counted plain = count_build(level, nullptr);
        save_counts(plain, folder);
        save_counts(count_build(level, &plain), folder);
    }
}

}  // namespace espbench::model
