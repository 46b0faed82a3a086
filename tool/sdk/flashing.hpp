// Putting an image on a board without losing the settings that are stored there.
#pragma once

#include <memory>

#include "link/device.hpp"
#include "sdk/esptool.hpp"
#include "sdk/image.hpp"

namespace espbench::sdk {

struct BoardOptions {
    std::string port;
    unsigned baud_rate = 115200;
    std::string flash_port;  // Where esptool reaches the board, if not at `port`.
    std::string chip;        // Empty to ask the board.
};

class Board {
public:
    // Asks the board what it has, which leaves it in its boot loader.
    explicit Board(const BoardOptions& options);
    Board(const Board&) = delete;
    Board& operator=(const Board&) = delete;
    // Tells the user if it is still there.
    ~Board();

    [[nodiscard]] const Hardware& hardware() const { return esptool_.hardware(); }

    // If the image's partition table has the settings elsewhere than the board's, they are moved.
    // What it refuses, with BadInput, it refuses before anything is written. It returns once that
    // very firmware answers, and otherwise throws RunAborted.
    [[nodiscard]] std::unique_ptr<link::Device> install(const Image& image);

private:
    [[nodiscard]] std::unique_ptr<link::Device> await_firmware() const;

    BoardOptions options_;
    Esptool esptool_;
    bool is_in_boot_loader_ = true;
};

}  // namespace espbench::sdk
