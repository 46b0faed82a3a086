// Counts the work of every modelled case, on the rv32 core.
#include <algorithm>

#include <fmt/core.h>

#include "model/counts.hpp"
#include "results/store.hpp"
#include "runner/session.hpp"
#include "sdk/rv32_image.hpp"

namespace espbench::model {
namespace {

results::Row count_case(runner::Session& session, const link::CaseEntry& entry) {
    results::Row row;
    row.reason = why_not_counted(entry.traits);
    if (row.reason.empty()) row = session.measure(entry, 1);
    if (row.status == Outcome::failed)
        throw RunAborted(fmt::format("{} failed: {}", entry.id, row.reason));
    if (!row.reason.empty()) row.status = Outcome::skipped;
    row.id = entry.id;
    row.provider = entry.provider;
    return as_count(row);
}

// `plain` is the same level's file without the tables, for a build with them.
results::ResultFile count_build(std::string_view level, const results::ResultFile* plain) {
    const auto image = sdk::Rv32Image::profiling(build_options(level, plain != nullptr));
    runner::Preparation preparation;
    runner::Session session(link::start_rv32_device(image.file()), preparation);
    std::vector<link::CaseEntry> cases = session.offered();
    std::erase_if(cases, [&](const link::CaseEntry& entry) {
        if (plain == nullptr) return !is_modelled(entry.traits);
        const auto row = std::ranges::find(plain->rows, entry.id, &results::Row::id);
        return row == plain->rows.end() || !can_use_fixed_point_tables(*row);
    });
    session.prepare(needs_of(cases));

    results::ResultFile file{session.device().description(), {}, {}};
    file.run.build.clear();
    for (const link::CaseEntry& entry : cases) file.rows.push_back(count_case(session, entry));
    return file;
}

}  // namespace

void count_work(const std::filesystem::path& folder, const std::vector<std::string>& builds) {
    std::filesystem::create_directories(folder);
    for (const std::string_view level : kCountedLevels) {
        const std::string name(level.substr(1));
        for (const std::string& build : {name, name + "-fixed-point"}) {
            if (!builds.empty() && std::ranges::count(builds, build) == 0) continue;
            fmt::print(stderr, "Counting {}\n", build);
            const auto plain =
                build == name ? results::ResultFile() : results::load(folder / (name + ".json"));
            results::save(count_build(level, build == name ? nullptr : &plain),
                          folder / (build + ".json"));
        }
    }
}

}  // namespace espbench::model
