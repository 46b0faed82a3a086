// The files into which runs save their rows.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "results/model.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::runner {

// Whether the run ended early, or has a failed row.
bool went_wrong(const results::ResultFile& file);

class OutputFile {
public:
    // Keeps other runs off the file, and changes nothing. Throws BadInput if one has it, or as
    // check_writable().
    explicit OutputFile(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    // The run goes on from the rows that are there, so they need not be set aside.
    void take_over() { holds_an_earlier_run_ = false; }
    // Renames an earlier run's file to FILE.old, so that it is neither lost nor taken for this
    // run's.
    void set_earlier_aside();

    // The first call that succeeds sets the earlier file aside. A failure only warns, since the
    // rows are still worth measuring and printing.
    void save(const results::ResultFile& file);
    // A file of hundreds of rows takes longer to write than a PC takes for a case.
    void save_now_and_then(const results::ResultFile& file);
    // Why the latest save() failed. Empty if it did not.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    std::filesystem::path path_;
    std::filesystem::path target_;  // Where a link leads.
    std::optional<os::LockFile> lock_;
    bool holds_an_earlier_run_ = true;
    std::string problem_;
    std::chrono::steady_clock::time_point next_save_;
};

// It is `named`, or else the usual one. Runs that name no file can share a machine: a second one
// takes last-run-2.json, unless it resumes.
OutputFile output_file(const std::string& named, bool is_resumed);

// The folder for several runs.
class OutputFolder {
public:
    // It is `named`, or else that one in the state folder.
    OutputFolder(const std::string& named, const char* usual);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    // The first call for a name takes its file. Later ones may come from any thread.
    OutputFile& file_for(const std::string& name);

private:
    std::filesystem::path path_;
    std::map<std::string, OutputFile> files_;
};

// With whatever is unsafe in a file's name turned into '-'.
std::string as_file_name(std::string_view text);

}  // namespace espbench::runner
