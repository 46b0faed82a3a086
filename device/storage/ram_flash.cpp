#include "storage/ram_flash.hpp"

#include <algorithm>
#include <cstring>

namespace espbench::storage {
namespace {

constexpr const char* kUsing = "using the flash in RAM";

}  // namespace

// `act` gets a sector, the part's offset in it, its size, and the size of the parts before it.
Status RamFlash::for_each_part(std::uint32_t offset, std::size_t bytes, const auto& act) {
    EB_TRY(require(offset <= size() && bytes <= size() - offset, kUsing, "past its end"));
    for (std::size_t done = 0; done < bytes;) {
        const std::size_t start = (offset + done) % kSectorBytes;
        const std::size_t part = std::min<std::size_t>(bytes - done, kSectorBytes - start);
        EB_TRY(act(sectors_[(offset + done) / kSectorBytes], start, part, done));
        done += part;
    }
    return {};
}

Status RamFlash::set_up() {
    for (Sector& sector : sectors_) sector.bytes = EB_TRY(Buffer::zeroed(kSectorBytes));
    return erase(0, size());
}

Status RamFlash::read(std::uint32_t offset, MutableBytes out) {
    return for_each_part(
        offset, out.size(),
        [&](const Sector& sector, std::size_t start, std::size_t part, std::size_t done) {
            std::memcpy(&out[done], &sector.bytes[start], part);
            return Status{};
        });
}

Status RamFlash::program(std::uint32_t offset, Bytes data) {
    return for_each_part(
        offset, data.size(),
        [&](Sector& sector, std::size_t start, std::size_t part, std::size_t done) -> Status {
            EB_TRY(require(start >= sector.erased_from, kUsing, "that place was not erased"));
            std::memcpy(&sector.bytes[start], &data[done], part);
            sector.erased_from = start + part;
            return {};
        });
}

Status RamFlash::erase(std::uint32_t offset, std::uint32_t bytes) {
    return for_each_part(
        offset, bytes,
        [](Sector& sector, std::size_t /*start*/, std::size_t part,
           std::size_t /*done*/) -> Status {
            EB_TRY(require(part == kSectorBytes, kUsing, "only whole sectors can be erased"));
            std::memset(sector.bytes.data(), 0xff, part);
            sector.erased_from = 0;
            return {};
        });
}

}  // namespace espbench::storage
