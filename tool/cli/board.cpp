#include "cli/board.hpp"

#include <fmt/core.h>

#include "link/lasting_line.hpp"
#include "results/chips.hpp"
#include "support/errors.hpp"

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
    : options_(resolved(options)), esptool_(options_.flash_port) {}

std::string Board::chip() const {
    return options_.chip.empty() ? esptool_.detect_chip() : options_.chip;
}

std::unique_ptr<link::Device> Board::install(const firmware::Image& image) const {
    esptool_.write(image);
    // A native USB port is gone for a moment after the reset.
    auto device = std::make_unique<link::Device>(
        link::open_lasting_line(options_.port, options_.baud_rate, link::FirstTry::may_wait));
    const std::string& build = device->description().build;
    if (!build.empty() && image.elf_sha256.starts_with(build)) return device;
    throw RunAborted(
        fmt::format("the firmware that answers at {} is build {}, and not the one just flashed "
                    "({:.9}). Is it the "
                    "same board, and did it restart?",
                    options_.port, build, image.elf_sha256));
}

}  // namespace espbench::cli
