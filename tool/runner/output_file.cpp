#include "runner/output_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/frame.hpp"
#include "results/json.hpp"
#include "results/pairing.hpp"
#include "results/store.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;

// Whether the later run went wrong, and lacks figures of the earlier one.
bool is_no_substitute(const fs::path& later, const fs::path& earlier) {
    try {
        const results::ResultFile was = results::load(earlier);
        const results::ResultFile is = results::load(later);
        const auto is_ok = [](const results::Row* row) {
            return row != nullptr && row->status == Outcome::ok;
        };
        const bool went_wrong = !is.run.complete || std::ranges::count(is.rows, Outcome::failed,
                                                                       &results::Row::status) != 0;
        return std::ranges::any_of(results::pair_rows(was, is), [&](const auto& pair) {
            return is_ok(pair.first) && !is_ok(pair.second) &&
                   (went_wrong || pair.second != nullptr);
        });
    } catch (const BadInput&) {
        return true;
    }
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    check_writable(path_);
    target_ = fs::is_symlink(path_) ? fs::weakly_canonical(path_) : path_;
    try {
        lock_.emplace(fs::path(target_).replace_filename(
            fmt::format(".espbench-{:08x}.lock", crc32(target_.filename().string()))));
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::device_or_resource_busy) throw;
        throw FileInUse(fmt::format("another run is writing '{}'. Wait for it, or try another -o.",
                                    path_.string()));
    }
}

void OutputFile::set_earlier_aside() {
    if (!holds_an_earlier_run_ || !fs::exists(target_)) return;
    const fs::path old = target_.string() + ".old";
    // Or trying a failed run again would destroy the last good one.
    if (fs::exists(old) && is_no_substitute(target_, old)) {
        int number = 1;
        const auto older = [&] { return fmt::format("{}.{}", old.string(), number); };
        while (fs::exists(older())) ++number;
        os::replace(old, older());
    }
    os::replace(target_, old);
}

void OutputFile::save(const results::ResultFile& file) {
    try {
        write_file(path_, results::to_json_text(file), Secrecy::ordinary,
                   [&] { set_earlier_aside(); });
        holds_an_earlier_run_ = false;
        problem_.clear();
    } catch (const std::runtime_error& error) {
        if (std::exchange(problem_, error.what()).empty())
            fmt::print(stderr, "espbench: {} The run goes on.\n", printable(problem_));
    }
}

}  // namespace espbench::cli
