#include "cli/output.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {

void check_spares(const std::string& output, const std::vector<std::filesystem::path>& inputs) {
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
            throw BadInput(fmt::format(
                "the output would replace its own input, '{}'. Try another -o.", input.string()));
        }
    }
}

void deliver(const std::string& text, const std::string& output) {
    if (output.empty()) {
        fmt::print("{}", text);
    } else {
        write_file(output, text);
    }
}

}  // namespace espbench::cli
