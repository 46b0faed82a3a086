#include "sdk/flashing.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "link/lasting_line.hpp"
#include "results/chips.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::sdk {
namespace {

// The copy is whole before the new table points to it, and the old one is overwritten only after
// that. So flashing that is cut off loses nothing.
void move_settings(const Esptool& esptool, const Partition& from, const Partition& to) {
    if (to.size < from.size) {
        throw BadInput(
            "this firmware has less room for settings than the board's have now. Enlarge its "
            "partition 'espbench', or give them up by erasing the flash with esptool.");
    }
    fmt::print(stderr, "Moving the stored settings from {:#x} to {:#x}\n", from.address,
               to.address);
    Image::Part copy{to.address, esptool.read(from.address, from.size)};
    copy.bytes.resize(to.size, '\xff');
    esptool.write({&copy, 1}, Esptool::Then::stay);
}

Image::Part placed_in(const std::optional<PartitionTable>& table, const std::string& application) {
    if (!table) {
        throw BadInput(
            "this is an application alone, and the board has no partition table. Flash a merged "
            "image or a build folder.");
    }
    if (application.size() > table->application.size) {
        throw BadInput(
            "this application is larger than the board's partition for it. Flash a merged image or "
            "a build folder.");
    }
    return {table->application.address, application};
}

void write_image(const Esptool& esptool, const Image& image) {
    const auto present = PartitionTable::at_start_of(esptool.read(kTableAddress, kSectorSize));
    if (!image.table) {
        const Image::Part application = placed_in(present, image.parts.front().bytes);
        return esptool.write({&application, 1}, Esptool::Then::restart);
    }
    const std::optional<Partition>& wanted = image.table->settings;
    if (present && present->settings && wanted && wanted != present->settings)
        move_settings(esptool, *present->settings, *wanted);
    esptool.write(image.parts, Esptool::Then::restart);
}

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

std::unique_ptr<link::Device> Board::install(const Image& image) {
    is_in_boot_loader_ = true;
    write_image(esptool_, image);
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

}  // namespace espbench::sdk
