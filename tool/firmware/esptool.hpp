// A board's boot loader, through Espressif's esptool, version 4 or 5.
#pragma once

#include <string>
#include <vector>

#include "firmware/image.hpp"

namespace espbench::firmware {

// Failures throw, with what to try.
class Esptool {
public:
    // `port` is a serial device, tcp://HOST:PORT, or a URL of esptool's such as
    // rfc2217://HOST:PORT.
    explicit Esptool(const std::string& port);

    // As ESP-IDF names it: "esp32c3".
    [[nodiscard]] std::string detect_chip() const;
    void write(const Image& image) const;

private:
    [[nodiscard]] std::string run(const std::vector<std::string>& arguments) const;

    std::string program_;
    std::string port_;
};

}  // namespace espbench::firmware
