#include "support/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench {
namespace {

namespace fs = std::filesystem;

std::string last_error() {
    return std::generic_category().message(errno);
}

// A new file beside the target. Unless it is committed, it is removed again.
class Draft {
public:
    Draft(const fs::path& path, Secrecy secrecy) : name_(path.string()), target_(path) {
        try {
            // A link stays, and its file is replaced.
            if (fs::is_symlink(path)) target_ = fs::weakly_canonical(path);
            if (fs::exists(target_)) {
                if (!fs::is_regular_file(target_)) fail("it is a folder or a device, not a file");
                if (!std::ofstream(target_, std::ios::app)) fail(last_error());
            }
            draft_ = fs::path(target_).replace_filename(
                fmt::format(".espbench-{:08x}", std::random_device()()));
            if (secrecy == Secrecy::owner_only) os::create_private_file(draft_);
        } catch (const std::system_error& error) {
            fail(system_words(error.code()));
        }
        stream_.open(draft_, std::ios::binary | std::ios::app);
        if (!stream_) fail(last_error());
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        stream_.close();
        std::error_code ignored;
        fs::remove(draft_, ignored);
    }

    void commit(std::string_view content) {
        stream_ << content;
        stream_.close();
        if (!stream_) fail(last_error());
        try {
            os::replace(draft_, target_);
        } catch (const std::system_error& error) {
            fail(system_words(error.code()));
        }
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw BadInput(
            fmt::format("cannot write '{}': {}. Try a file in a folder that exists and is yours.",
                        name_, cause));
    }

    std::string name_;
    fs::path target_;
    fs::path draft_;
    std::ofstream stream_;
};

}  // namespace

std::string read_file(const fs::path& path, std::uintmax_t limit) {
    std::ifstream file(path, std::ios::binary);
    std::string content;
    // In pieces, so that a pipe works and an endless file stops at the limit.
    for (std::array<char, 65536> piece{}; file && content.size() <= limit;) {
        file.read(piece.data(), piece.size());
        content.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (content.size() > limit) {
        const bool is_large = limit >= (1U << 20U);
        throw BadInput(fmt::format("'{}' is larger than the limit of {} {}.", path.string(),
                                   limit >> (is_large ? 20U : 10U), is_large ? "MiB" : "KiB"));
    }
    if (!file.eof())
        throw BadInput(fmt::format("cannot read '{}': {}.", path.string(), last_error()));
    return content;
}

void write_file(const fs::path& path, std::string_view content, Secrecy secrecy) {
    Draft(path, secrecy).commit(content);
}

void check_writable(const fs::path& path) {
    const Draft draft(path, Secrecy::ordinary);
}

}  // namespace espbench
