#include "support/programs.hpp"

#include "support/files.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench {

std::string ProgramOutput::first_complaint() const {
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trim(take_until(rest, '\n'));
        for (const char* sign : {"A fatal error", "error: ", "Error", "undefined reference"}) {
            if (const auto at = line.find(sign); at != std::string_view::npos)
                return printable(line.substr(at));
        }
    }
    return "it gave no reason";
}

ProgramOutput run_logged(const std::vector<std::string>& command, std::chrono::seconds patience,
                         const std::filesystem::path& log) {
    constexpr std::uintmax_t kLargestLog = 64U << 20U;
    const int status = os::run(command, patience, log);
    return {status == 0, read_file(log, kLargestLog)};
}

}  // namespace espbench
