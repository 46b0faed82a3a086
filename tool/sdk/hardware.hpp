#pragma once

#include <optional>
#include <string>

namespace espbench::sdk {

// What a board's boot loader says that it has.
struct Hardware {
    std::string chip;                  // As ESP-IDF names it: "esp32c3".
    std::optional<unsigned> flash_mb;  // Nothing if esptool does not know the flash chip.
};

}  // namespace espbench::sdk
