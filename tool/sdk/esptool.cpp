#include "sdk/esptool.hpp"

#include <algorithm>
#include <list>

#include <fmt/format.h>

#include "core/frame.hpp"
#include "link/channel.hpp"
#include "results/chips.hpp"
#include "results/terminal_text.hpp"
#include "sdk/sdk.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"
#include "support/programs.hpp"

namespace espbench::sdk {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::minutes kPatience{10};

std::vector<std::string> find_esptool() {
    if (const auto python = sdk_python()) return {python->string(), "-m", "esptool"};
    for (const char* name : {"esptool", "esptool.py"}) {
        if (const auto program = os::find_program(name)) return {program->string()};
    }
    throw BadInput(
        "esptool is not on PATH. Run 'pipx install esptool', or load ESP-IDF's environment in this "
        "shell (on Windows, open the ESP-IDF prompt).");
}

// The rest of the last line that has `sign`, since a first attempt may have failed.
std::string_view said_after(std::string_view output, std::string_view sign) {
    const std::size_t at = output.rfind(sign);
    if (at == std::string_view::npos) return {};
    output.remove_prefix(at + sign.size());
    return trim(take_until(output, '\n'));
}

// From "4MB", "512KB" or "Unknown".
std::optional<unsigned> megabytes_in(std::string_view size) {
    if (size.ends_with("KB")) return 0;
    return parse_number<unsigned>(take_until(size, 'M'));
}

// Flash passes to and from esptool in files, and the stored settings hold passwords and keys.
class PassingFile {
public:
    PassingFile(fs::path path, std::string_view content) : path_(std::move(path)) {
        write_file(path_, content, Secrecy::owner_only);
    }
    PassingFile(const PassingFile&) = delete;
    PassingFile& operator=(const PassingFile&) = delete;
    ~PassingFile() {
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    [[nodiscard]] std::string name() const { return path_.string(); }

private:
    fs::path path_;
};

}  // namespace

Esptool::Esptool(const std::string& port, const std::string& chip)
    : program_(find_esptool()), port_(port), hardware_{chip, std::nullopt} {
    if (link::is_tcp_port(port)) port_ = "socket" + port.substr(port.find(':'));
    // Our own message for a port that is absent, busy or forbidden has the fix.
    if (port.find("://") == std::string::npos) link::open_port(port, 115200);
    fs::create_directories(os::state_folder());
    check_version();
    detect();
}

// Its last line is the bare version.
void Esptool::check_version() {
    std::vector<std::string> command = program_;
    command.emplace_back("version");
    const ProgramOutput output = run_logged(command, kPatience, own_file(".log"));
    std::optional<unsigned> major;
    const std::string text = results::as_printed(output.text);
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = take_until(rest, '\n');
        if (const auto number = parse_number<unsigned>(take_until(line, '.'))) major = number;
    }
    if (!output.succeeded || major < 4U) {
        throw BadInput(fmt::format(
            "'{}' is no working esptool of version 4 or later. Run 'pipx install esptool', or "
            "install ESP-IDF's tools again. See {}",
            fmt::join(program_, " "), own_file(".log").string()));
    }
    if (major == 4U) word_joiner_ = '_';
}

void Esptool::detect() {
    const std::string output = run("flash-id", {});
    hardware_.flash_mb = megabytes_in(said_after(output, "Detected flash size:"));
    if (!hardware_.chip.empty()) return;
    const std::string_view chip = said_after(output, "Detecting chip type...");
    if (chip.empty()) throw RunAborted("esptool did not name the chip. Try --chip.");
    hardware_.chip = results::chip_named(chip);
}

std::string Esptool::read(std::size_t address, std::size_t size) const {
    const PassingFile file(own_file(".bin"), "");
    static_cast<void>(run(
        "read-flash", {fmt::format("{:#x}", address), fmt::format("{:#x}", size), file.name()}));
    std::string bytes = read_file(file.name(), size);
    if (bytes.size() == size) return bytes;
    throw RunAborted(fmt::format("esptool read {} of {} bytes of flash. See {}", bytes.size(), size,
                                 own_file(".log").string()));
}

void Esptool::write(std::span<const Image::Part> parts, Then then) const {
    std::list<PassingFile> files;
    std::vector<std::string> arguments;
    for (const Image::Part& part : parts) {
        const std::string address = fmt::format("{:#x}", part.address);
        files.emplace_back(own_file("-" + address + ".bin"), part.bytes);
        arguments.insert(arguments.end(), {address, files.back().name()});
    }
    if (then == Then::restart) fmt::print(stderr, "Flashing through {}\n", port_);
    static_cast<void>(run("write-flash", arguments, then));
}

std::string Esptool::run(std::string command, const std::vector<std::string>& arguments,
                         Then then) const {
    // Plain "no-reset" restarts the chip to leave esptool's stub.
    std::string after = then == Then::stay ? "no-reset-stub" : "hard-reset";
    std::ranges::replace(after, '-', word_joiner_);
    std::ranges::replace(command, '-', word_joiner_);
    std::vector<std::string> words = program_;
    if (!hardware_.chip.empty()) words.insert(words.end(), {"--chip", hardware_.chip});
    // A stub that stays keeps its speed, and the next call would not find it at another.
    words.insert(words.end(), {"--port", port_, "--baud", then == Then::stay ? "115200" : "460800",
                               "--after", after, command});
    words.insert(words.end(), arguments.begin(), arguments.end());

    ProgramOutput output = run_logged(words, kPatience, own_file(".log"));
    output.text = results::as_printed(output.text);
    const auto says = [&](const char* sign) { return output.text.find(sign) != std::string::npos; };
    // When all is written, version 4.8 fails if only EN can restart the chip.
    if (output.succeeded || says("can not exit the download mode")) return output.text;
    throw RunAborted(
        fmt::format("esptool failed: {} {}See {}", output.first_complaint(),
                    says("Failed to connect")
                        ? "Hold the board's BOOT button, press and release EN, then try again. "
                        : "",
                    own_file(".log").string()));
}

fs::path Esptool::own_file(std::string_view ending) const {
    return os::state_folder() / fmt::format("esptool-{:08x}{}", crc32(port_), ending);
}

}  // namespace espbench::sdk
