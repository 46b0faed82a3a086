#include "support/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/core.h>

#include "support/errors.hpp"

namespace espbench {
namespace {

namespace fs = std::filesystem;

std::string last_error() {
    return std::generic_category().message(errno);
}

// A new file beside the target. Unless it is committed, it is removed again.
class Draft {
public:
    explicit Draft(const fs::path& path) : name_(path.string()) {
        std::error_code error;
        target_ = fs::weakly_canonical(path, error);  // A link stays, and its file is replaced.
        if (error) fail(error.message());
        if (fs::exists(target_, error)) {
            if (!fs::is_regular_file(target_, error))
                fail("it is a folder or a device, not a file");
            if (!std::ofstream(target_, std::ios::app)) fail(last_error());
        }
        draft_ = fs::path(target_).replace_filename(
            fmt::format(".espbench-{:08x}", std::random_device()()));
        stream_.open(draft_, std::ios::binary);
        if (!stream_) fail(last_error());
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        stream_.close();
        std::error_code ignored;
        fs::remove(draft_, ignored);
    }

    void commit(std::string_view content, Secrecy secrecy) {
        std::error_code error;
        if (secrecy == Secrecy::owner_only) {
            fs::permissions(draft_, fs::perms::owner_read | fs::perms::owner_write, error);
            if (error) fail(error.message());
        }
        stream_ << content;
        stream_.close();
        if (!stream_) fail(last_error());
        fs::rename(draft_, target_, error);
        if (error) fail(error.message());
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
    Draft(path).commit(content, secrecy);
}

void check_writable(const fs::path& path) {
    const Draft draft(path);
}

}  // namespace espbench
