#pragma once

#include <cstdint>

#include "suites/storage/files.hpp"

namespace espbench::suites {

// The one file of a case, and the buffer through which its content goes.
class DataFile {
public:
    DataFile(Bench& bench, const Medium& medium) : bench_(bench), medium_(medium) {}

    Status set_up();

    // Closes it first, which empties its cache.
    Status open(storage::Access access);
    Status remove();
    storage::File* operator->() { return file_.get(); }

    // Creates it, as long as the medium writes in little over a pass's time, and in edition 0.
    // Returns its number of blocks.
    Result<std::uint32_t> prepare();

    [[nodiscard]] std::uint32_t block_bytes() const {
        return static_cast<std::uint32_t>(bench_.bytes());
    }
    // A block's worth of the buffer.
    [[nodiscard]] MutableBytes block() const { return buffer_.first(bench_.bytes()); }
    void fill_block(std::uint32_t offset, std::uint32_t edition) const;
    Status check_block(std::uint32_t offset, std::uint32_t edition) const;
    // Reads all `size` bytes back, past every cache that can be passed. `edition_of` takes a
    // block's number.
    Status check_all(std::uint32_t size, FunctionRef<std::uint32_t(std::uint32_t)> edition_of);

private:
    Bench& bench_;
    const Medium& medium_;
    Buffer memory_;
    MutableBytes buffer_;
    std::uint32_t first_edition_ = 0;
    Owned<storage::File> file_;
};

}  // namespace espbench::suites
