#include "support/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <optional>
#include <random>
#include <system_error>

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

// A new file beside the target. Unless it is committed, it is removed again.
class Draft {
public:
    Draft(const fs::path& path, Secrecy secrecy) : name_(path.string()), target_(path) {
        try {
            // A link stays, and its file is replaced.
            if (fs::is_symlink(path)) target_ = fs::weakly_canonical(path);
            if (fs::exists(target_)) {
                if (!fs::is_regular_file(target_)) refuse("it is a folder or a device, not a file");
                if (!std::ofstream(target_, std::ios::app)) fail(last_error());
                // Windows has no mode, and the draft inherits its folder's rights.
                if (secrecy == Secrecy::ordinary && !os::kIsWindows)
                    mode_ = fs::status(target_).permissions();
            }
            draft_ = fs::path(target_).replace_filename(
                fmt::format(".espbench-{:08x}", std::random_device()()));
            if (secrecy == Secrecy::owner_only || mode_) os::create_private_file(draft_);
        } catch (const std::system_error& error) {
            fail(error.code());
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

    void commit(std::string_view content, const std::function<void()>& before_replacing) {
        stream_ << content;
        stream_.close();
        if (!stream_) fail(last_error());
        std::error_code has_no_modes;
        if (mode_) fs::permissions(draft_, *mode_, has_no_modes);
        try {
            if (before_replacing) before_replacing();
            os::replace(draft_, target_);
        } catch (const std::system_error& error) {
            fail(error.code());
        }
    }

private:
    [[noreturn]] void fail(std::error_code error) const {
        if (!os::means_no_room(error)) refuse(system_words(error));
        throw DiskFull(fmt::format("cannot write '{}': {}.", name_, system_words(error)));
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw BadInput(
            fmt::format("cannot write '{}': {}. Try a file in a folder that exists and is yours.",
                        name_, cause));
    }

    std::string name_;
    fs::path target_;
    fs::path draft_;
    std::optional<fs::perms> mode_;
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
        throw BadInput(fmt::format("cannot read '{}': {}.", path.string(), last_error().message()));
    return content;
}

void write_file(const fs::path& path, std::string_view content, Secrecy secrecy,
                const std::function<void()>& before_replacing) {
    Draft(path, secrecy).commit(content, before_replacing);
}

void check_writable(const fs::path& path) {
    const Draft draft(path, Secrecy::ordinary);
}

}  // namespace espbench
