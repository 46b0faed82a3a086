// SQLite, which is optional, with one table of a logger's readings.
#pragma once

#include <cstdint>

#include "storage/volume.hpp"

namespace espbench::storage {

struct Reading {
    std::int32_t id = 0;
    std::int64_t time = 0;
    double value = 0;

    bool operator==(const Reading&) const = default;
};

// Its statements are prepared once.
class Database : public Interface {
public:
    // An insert outside these two is a transaction of its own.
    virtual Status begin() = 0;
    virtual Status commit() = 0;
    virtual Status insert(const Reading& reading) = 0;
    // Fills `out` with the readings from that id on. Too few of them is an error.
    virtual Status select(std::int32_t first_id, std::span<Reading> out) = 0;
    [[nodiscard]] virtual const char* name() const = 0;
};

// Makes it if the volume has none. One at a time. The function is null in a program without SQLite.
[[gnu::weak]] Result<Owned<Database>> open_database(Volume& volume);

}  // namespace espbench::storage
