// The cases of storage.file, on any medium.
#pragma once

#include "core/bench.hpp"
#include "core/storage_settings.hpp"
#include "storage/counted_flash.hpp"
#include "storage/volume.hpp"

namespace espbench::suites {

struct Medium {
    storage::Volume& volume;  // It has no file yet, and is left with those that the case made.
    PassLimits limits;
    storage::CountedFlash* flash = nullptr;
};

// Does what the traits' action and mode say, with blocks of the bench's size.
Status measure_file(Bench& bench, const Traits& traits, const Medium& medium);

}  // namespace espbench::suites
