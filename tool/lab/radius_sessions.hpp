// FreeRADIUS resumes a TLS session only from its files, and never deletes one.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <filesystem>
#include <mutex>
#include <thread>

#include "support/os.hpp"

namespace espbench::lab {

// A row resumes its first session throughout, and each sample can add two files. This is room for
// four boards at 1,000 samples, or forty at the usual 101.
inline constexpr std::size_t kSessionFilesKept = 8192;
inline constexpr std::chrono::seconds kSessionPruningPeriod{5};

// A new folder in `server_folder` for one server's sessions. It is pruned to the newest files once
// in each period, and goes with the object.
class SessionFolder {
public:
    explicit SessionFolder(const std::filesystem::path& server_folder,
                           std::size_t files_kept = kSessionFilesKept,
                           std::chrono::milliseconds period = kSessionPruningPeriod);
    SessionFolder(const SessionFolder&) = delete;
    SessionFolder& operator=(const SessionFolder&) = delete;
    ~SessionFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    os::FolderLock in_use_;
    std::mutex mutex_;
    std::condition_variable closing_;
    bool is_closing_ = false;
    std::thread pruner_;
};

// Removes the sessions in `server_folder` that no running lab holds, such as a killed one's.
void remove_abandoned_sessions(const std::filesystem::path& server_folder);

}  // namespace espbench::lab
