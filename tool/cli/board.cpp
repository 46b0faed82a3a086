#include "cli/board.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "link/lasting_line.hpp"
#include "results/chips.hpp"
#include "sdk/flashing.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::cli {
namespace {

BoardOptions resolved(BoardOptions options) {
    if (!options.chip.empty()) options.chip = results::chip_named(options.chip);
    options.port = link::resolve_port(options.port);
    if (options.flash_port.empty()) options.flash_port = options.port;
    return options;
}

}  // namespace

Board::Board(const BoardOptions& options)
    : options_(resolved(options)), esptool_(options_.flash_port, options_.chip) {}

// A reset would spend a download mode that was made by hand, which the next try needs.
Board::~Board() {
    if (is_in_boot_loader_)
        std::fputs("The board stays in its boot loader: flash again, or press EN.\n", stderr);
}

std::unique_ptr<link::Device> Board::install(const sdk::Image& image) {
    sdk::write_image(esptool_, image);
    is_in_boot_loader_ = false;
    auto device = await_firmware();
    const std::string& build = device->description().build;
    if (!build.empty() && image.elf_sha256.starts_with(build)) return device;
    throw RunAborted(
        fmt::format("the firmware that answers at {} is build {}, and not the one just flashed "
                    "({:.9}). Is it the same board, and did it restart?",
                    options_.port, build, image.elf_sha256));
}

// esptool cannot restart a board that has no reset circuit, or whose BOOT button chose the mode.
std::unique_ptr<link::Device> Board::await_firmware() const {
    constexpr int kGreetings = 3;
    for (int greeting = 1;; ++greeting) {
        try {
            // A native USB port is gone for a moment after the reset.
            return std::make_unique<link::Device>(link::open_lasting_line(
                options_.port, options_.baud_rate, link::FirstTry::may_wait));
        } catch (const RunAborted& error) {
            if (os::interrupted()) throw;
            if (greeting == kGreetings) {
                throw RunAborted(fmt::format(
                    "the firmware is written: press EN on the board to start it. So far, {}",
                    error.what()));
            }
            if (greeting == 1)
                fmt::print(stderr,
                           "The board is silent: press EN (or RST) to start the firmware.\n");
        }
    }
}

}  // namespace espbench::cli
