// A board that `flash` and `sweep` put firmware on.
#pragma once

#include <memory>

#include "cli/flash.hpp"
#include "firmware/esptool.hpp"
#include "firmware/image.hpp"
#include "link/device.hpp"

namespace espbench::cli {

class Board {
public:
    // Asks the board what it has, which leaves it in its boot loader.
    explicit Board(const BoardOptions& options);
    Board(const Board&) = delete;
    Board& operator=(const Board&) = delete;
    // Tells the user if it is still there.
    ~Board();

    [[nodiscard]] const firmware::Hardware& hardware() const { return esptool_.hardware(); }

    // Returns once that very firmware answers, and otherwise throws RunAborted.
    [[nodiscard]] std::unique_ptr<link::Device> install(const firmware::Image& image);

private:
    [[nodiscard]] std::unique_ptr<link::Device> await_firmware() const;

    BoardOptions options_;
    firmware::Esptool esptool_;
    bool is_in_boot_loader_ = true;
};

}  // namespace espbench::cli
