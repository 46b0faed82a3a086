// A board that `flash` and `sweep` put firmware on.
#pragma once

#include <memory>

#include "cli/flash.hpp"
#include "link/device.hpp"
#include "sdk/esptool.hpp"
#include "sdk/image.hpp"

namespace espbench::cli {

class Board {
public:
    // Asks the board what it has, which leaves it in its boot loader.
    explicit Board(const BoardOptions& options);
    Board(const Board&) = delete;
    Board& operator=(const Board&) = delete;
    // Tells the user if it is still there.
    ~Board();

    [[nodiscard]] const sdk::Hardware& hardware() const { return esptool_.hardware(); }

    // Returns once that very firmware answers, and otherwise throws RunAborted.
    [[nodiscard]] std::unique_ptr<link::Device> install(const sdk::Image& image);

private:
    [[nodiscard]] std::unique_ptr<link::Device> await_firmware() const;

    BoardOptions options_;
    sdk::Esptool esptool_;
    bool is_in_boot_loader_ = true;
};

}  // namespace espbench::cli
