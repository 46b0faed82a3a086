#include "cli/output.hpp"

#include <cerrno>
#include <cstdio>

#include <fmt/core.h>

#include "report/advice.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {

void check_spares(const std::string& output, const std::vector<std::filesystem::path>& inputs) {
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
            throw BadInput(
                fmt::format("the output would replace its own input, '{}'. Name another file.",
                            input.string()));
        }
    }
}

// An sdkconfig or a file of defaults is the likeliest mistake, and holds the user's work.
void check_holds_only_a_fragment(const std::string& path, std::string_view flag) {
    constexpr std::uintmax_t kLargestSdkconfig = 16U << 20U;
    check_writable(path);
    if (!std::filesystem::exists(path) || report::may_replace(read_file(path, kLargestSdkconfig)))
        return;
    throw BadInput(
        fmt::format("'{}' holds lines that espbench did not write, which would be lost. Name "
                    "another file with {}.",
                    path, flag));
}

bool is_one_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    const auto place = [](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    return !one.empty() && !other.empty() && place(one) == place(other);
}

void flush_output() {
    if (std::fflush(stdout) != 0 && errno != EPIPE)
        throw DiskFull("cannot write to standard output.");
}

void deliver(const std::string& text, const std::string& output) {
    if (output.empty()) {
        fmt::print("{}", text);
    } else {
        write_file(output, text);
    }
}

}  // namespace espbench::cli
