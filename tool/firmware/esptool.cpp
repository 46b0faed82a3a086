#include "firmware/esptool.hpp"

#include <fmt/core.h>

#include "core/frame.hpp"
#include "link/channel.hpp"
#include "results/chips.hpp"
#include "results/terminal_text.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/programs.hpp"

namespace espbench::firmware {
namespace {

constexpr std::chrono::minutes kPatience{10};
constexpr std::string_view kTcp = "tcp://";

std::string find_esptool() {
    for (const char* name : {"esptool", "esptool.py"}) {
        if (const auto program = os::find_program(name)) return program->string();
    }
    throw BadInput(
        "esptool is not on PATH. Run '. ~/esp/esp-idf/export.sh' in this shell (on Windows, open "
        "the ESP-IDF prompt), or 'pipx install esptool'.");
}

}  // namespace

Esptool::Esptool(const std::string& port) : program_(find_esptool()), port_(port) {
    if (starts_ignoring_case(port, kTcp)) port_ = "socket://" + port.substr(kTcp.size());
    // Our own message for a port that is absent, busy or forbidden has the fix.
    if (port.find("://") == std::string::npos) link::open_port(port, 115200);
}

// Of the lines that report the detection, the last has its result.
std::string Esptool::detect_chip() const {
    constexpr std::string_view kSign = "Detecting chip type...";
    const std::string output = run({"read_mac"});
    const std::size_t at = output.rfind(kSign);
    if (at == std::string::npos) throw RunAborted("esptool did not name the chip. Try --chip.");
    std::string_view rest = std::string_view(output).substr(at + kSign.size());
    return results::chip_named(trim(take_until(rest, '\n')));
}

void Esptool::write(const Image& image) const {
    std::vector<std::string> arguments{"--baud", "460800", "write_flash"};
    arguments.insert(arguments.end(), image.arguments.begin(), image.arguments.end());
    fmt::print(stderr, "Flashing through {}\n", port_);
    static_cast<void>(run(arguments));
}

std::string Esptool::run(const std::vector<std::string>& arguments) const {
    std::vector<std::string> command{program_, "--port", port_};
    command.insert(command.end(), arguments.begin(), arguments.end());
    std::filesystem::create_directories(os::state_folder());
    const auto log = os::state_folder() / fmt::format("esptool-{:08x}.log", crc32(port_));
    ProgramOutput output = run_logged(command, kPatience, log);
    output.text = results::as_printed(output.text);
    if (output.succeeded) return output.text;
    const bool is_unheard = output.text.find("Failed to connect") != std::string::npos;
    throw RunAborted(fmt::format(
        "esptool failed: {} {}See {}", output.first_complaint(),
        is_unheard ? "Hold the board's BOOT button, press and release EN, then try again. " : "",
        log.string()));
}

}  // namespace espbench::firmware
