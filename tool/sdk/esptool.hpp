// A board's boot loader, through Espressif's esptool, version 4 or 5: the loaded ESP-IDF's, or else
// the one on PATH.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sdk/image.hpp"

namespace espbench::sdk {

// The board is not reset unless that is asked for, since a user who put it in download mode by hand
// would have to do so again. Failures throw, with what to try.
class Esptool {
public:
    enum class Then : std::uint8_t { stay, restart };

    // `port` is a serial device, tcp://HOST:PORT, or a URL of esptool's such as
    // rfc2217://HOST:PORT. `chip` is empty to detect it.
    Esptool(const std::string& port, const std::string& chip);

    [[nodiscard]] const Hardware& hardware() const { return hardware_; }
    [[nodiscard]] std::string read(std::size_t address, std::size_t size) const;
    void write(std::span<const Image::Part> parts, Then then) const;

private:
    void check_version();
    void detect();
    [[nodiscard]] std::string run(std::string command, const std::vector<std::string>& arguments,
                                  Then then = Then::stay) const;
    [[nodiscard]] std::filesystem::path own_file(std::string_view ending) const;

    std::vector<std::string> program_;
    std::string port_;
    char word_joiner_ = '-';  // Version 4 has write_flash for write-flash.
    Hardware hardware_;
};

}  // namespace espbench::sdk
