// The file into which a run saves its rows.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "results/model.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::cli {

class FileInUse : public BadInput {
public:
    using BadInput::BadInput;
};

class OutputFile {
public:
    // Keeps other runs off the file, and changes nothing. Throws FileInUse, or as check_writable().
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
    // Why the latest save() failed. Empty if it did not.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    std::filesystem::path path_;
    std::filesystem::path target_;  // Where a link leads.
    std::optional<os::LockFile> lock_;
    bool holds_an_earlier_run_ = true;
    std::string problem_;
};

}  // namespace espbench::cli
