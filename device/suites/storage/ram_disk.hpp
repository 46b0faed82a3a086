#pragma once

#include "core/bench.hpp"
#include "storage/counted_flash.hpp"
#include "storage/file_systems.hpp"
#include "storage/ram_flash.hpp"

namespace espbench::suites {

// A file system on the flash in RAM, whose traffic becomes the row's counters.
class RamDisk {
public:
    enum class Kind : std::uint8_t { littlefs, fat };

    explicit RamDisk(Kind kind) : kind_(kind) {}

    Status set_up() { return memory_.set_up(); }

    // Leaves it blank, formatted and mounted, the same every time.
    Status renew();
    // Unmounts it first, which empties its caches.
    Status mount();
    void unmount() { volume_ = nullptr; }
    storage::Volume& volume() { return *volume_; }

    // As Bench::measure().
    Status measure(Bench& bench, const Steps& steps);

private:
    Kind kind_;
    storage::RamFlash memory_;
    storage::CountedFlash flash_{memory_};
    Owned<storage::Volume> volume_;
};

}  // namespace espbench::suites
