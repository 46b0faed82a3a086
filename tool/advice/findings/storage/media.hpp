// The media on which a run timed files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "advice/findings/storage/curve.hpp"

namespace espbench::advice::findings::storage {

struct Medium {
    std::string kind;              // As results::Medium has it.
    std::string name;              // "the SD card (SPI, 20 MHz)".
    std::vector<const Row*> rows;  // Those that are ok.
    std::size_t faults = 0;
    bool is_a_loggers = false;  // Of a chip's media with no fault, it writes the fastest.

    // "In the PC's folder", "On the SD card (SPI, 20 MHz)".
    [[nodiscard]] std::string place() const;
};

// A chip's, or a PC's folder. A card that was tried at several clocks is there once, with the clock
// that has the most cases.
std::vector<Medium> media_of(const Figures& figures);

// The rate against the block, of the writes of that mode.
Curve writes_by_block(const Medium& medium, const results::Run& run, std::string_view mode);
// The same, of all that add to a file's end, however they flush.
Curve appends_by_block(const Medium& medium, const results::Run& run);

// Whether the row failed for a reason that may be the medium's or the bus's.
bool is_a_fault(const Row& row);

// "SPI" for "sdspi". Empty if it is no card's.
std::string_view card_bus_named(std::string_view kind);
// "26.7 MHz".
std::string clock_in_words(double mhz);

}  // namespace espbench::advice::findings::storage
