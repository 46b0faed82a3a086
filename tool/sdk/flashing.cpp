#include "sdk/flashing.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"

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

}  // namespace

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

}  // namespace espbench::sdk
