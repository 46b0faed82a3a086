#include "lab/radius_sessions.hpp"

#include <algorithm>
#include <functional>
#include <random>
#include <span>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/core.h>

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSessionsPrefix = "sessions";

// Labs on different addresses can have one port, and so share `server_folder`.
fs::path make_sessions_folder(const fs::path& server_folder) {
    fs::path folder =
        server_folder / fmt::format("{}-{:08x}", kSessionsPrefix, std::random_device()());
    fs::create_directories(folder);
    return folder;
}

// It never throws: others add and remove files meanwhile.
std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        entries.push_back(entry->path());
    return entries;
}

void keep_newest(const fs::path& folder, std::size_t count) {
    const std::vector<fs::path> files = entries_of(folder);
    if (files.size() <= count) return;
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, const fs::path*>> dated;
    dated.reserve(files.size());
    for (const fs::path& file : files)
        dated.emplace_back(fs::last_write_time(file, ignored), &file);
    std::ranges::sort(dated, std::greater{});
    for (const auto& [time, file] : std::span(dated).subspan(count)) fs::remove(*file, ignored);
}

// Its lab may not have locked it yet.
bool is_just_made(const fs::path& folder) {
    return fs::is_empty(folder) &&
           fs::file_time_type::clock::now() - fs::last_write_time(folder) < std::chrono::minutes(1);
}

}  // namespace

SessionFolder::SessionFolder(const fs::path& server_folder, std::size_t files_kept,
                             std::chrono::milliseconds period)
    : path_(make_sessions_folder(server_folder)),
      in_use_(path_),
      pruner_([this, files_kept, period] {
          std::unique_lock lock(mutex_);
          while (!closing_.wait_for(lock, period, [this] { return is_closing_; }))
              keep_newest(path_, files_kept);
      }) {}

SessionFolder::~SessionFolder() {
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
    }
    closing_.notify_one();
    pruner_.join();
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void remove_abandoned_sessions(const fs::path& server_folder) {
    for (const fs::path& entry : entries_of(server_folder)) {
        if (!entry.filename().string().starts_with(kSessionsPrefix)) continue;
        try {
            if (is_just_made(entry)) continue;
            const os::FolderLock lock(entry, std::chrono::seconds(0));
            fs::remove_all(entry);
        } catch (const std::system_error&) {
            continue;  // A running lab holds it, or has just removed it.
        }
    }
}

}  // namespace espbench::lab
