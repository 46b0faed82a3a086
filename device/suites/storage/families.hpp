#pragma once

#include "core/catalog.hpp"

namespace espbench::suites {

// storage.file, on each medium that the target has and the settings choose.
void media_cases(Catalog& catalog);
// littlefs and FAT, and SQLite on FAT, on the flash in RAM.
void counted_cases(Catalog& catalog);
void database_cases(Catalog& catalog);
// NVS, and the flash itself.
void chip_storage_cases(Catalog& catalog);

inline void storage_cases(Catalog& catalog) {
    for (const Suite family : {counted_cases, database_cases, chip_storage_cases, media_cases})
        catalog.include(family);
}

}  // namespace espbench::suites
