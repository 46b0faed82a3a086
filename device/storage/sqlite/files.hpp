#pragma once

#include <sqlite3.h>

#include "storage/volume.hpp"

namespace espbench::storage::sqlite {

// SQLite's view of a volume, which stays in use until the next call.
sqlite3_vfs& files_of(Volume& volume);

}  // namespace espbench::storage::sqlite
