#include "runner/output_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/frame.hpp"
#include "results/json.hpp"
#include "results/pairing.hpp"
#include "results/store.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace espbench::runner {
namespace {

namespace fs = std::filesystem;

class FileInUse : public BadInput {
public:
    using BadInput::BadInput;
};

// Whether the later run went wrong, and lacks figures of the earlier one.
bool is_no_substitute(const fs::path& later, const fs::path& earlier) {
    try {
        const results::ResultFile was = results::load(earlier);
        const results::ResultFile is = results::load(later);
        const auto is_ok = [](const results::Row* row) {
            return row != nullptr && row->status == Outcome::ok;
        };
        return std::ranges::any_of(results::pair_rows(was, is), [&](const auto& pair) {
            return is_ok(pair.first) && !is_ok(pair.second) &&
                   (went_wrong(is) || pair.second != nullptr);
        });
    } catch (const BadInput&) {
        return true;
    }
}

}  // namespace

bool went_wrong(const results::ResultFile& file) {
    return !file.run.complete ||
           std::ranges::count(file.rows, Outcome::failed, &results::Row::status) != 0;
}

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

void OutputFile::save_now_and_then(const results::ResultFile& file) {
    if (std::chrono::steady_clock::now() < next_save_) return;
    save(file);
    next_save_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
}

OutputFile output_file(const std::string& named, bool is_resumed) {
    if (!named.empty()) return OutputFile(named);
    const fs::path usual = results::last_run_path();
    std::error_code reported_below;
    fs::create_directories(usual.parent_path(), reported_below);
    fs::path path = usual;
    for (int number = 2;; ++number) {
        try {
            return OutputFile(path);
        } catch (const FileInUse&) {
            if (is_resumed) throw;
            path.replace_filename(fmt::format("{}-{}.json", usual.stem().string(), number));
        }
    }
}

OutputFolder::OutputFolder(const std::string& named, const char* usual)
    : path_(named.empty() ? os::state_folder() / usual : fs::path(named)) {
    std::error_code error;
    fs::create_directories(path_, error);
    if (!error) return;
    throw BadInput(fmt::format("several runs need a folder, and '{}' cannot be one: {}.",
                               path_.string(), error.message()));
}

OutputFile& OutputFolder::file_for(const std::string& name) {
    if (!files_.contains(name)) files_.try_emplace(name, path_ / (as_file_name(name) + ".json"));
    return files_.at(name);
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

}  // namespace espbench::runner
