// From a row's recorded work to its row on a chip.
#pragma once

#include "model/range.hpp"

namespace espbench::model {

// With its time, range, phases, costs and memory. What the chip refuses, or the model cannot tell,
// is skipped with the reason.
results::Row estimate_row(const results::RecordedRow& recorded, const Pricing& pricing,
                          const std::vector<Doubt>& doubts = {});

// Adds the time for which the chip has nothing to do but wait for a peer on a Wi-Fi LAN. `terms`
// are those of all its work.
void add_waiting(const results::RecordedRow& recorded, const Pricing& pricing, Terms& terms);

// Adds the time that a chip's flash takes for what a file system has asked of the flash in RAM.
void add_flash_traffic(const results::Row& counted, const Pricing& pricing, Terms& terms);

// Whether the chip does it with newlib, as before ESP-IDF 6, where the core has picolibc.
bool is_newlibs(const results::Work& work, const sdk::Setup& setup);

// Sets the row's heap and stack, less the buffers of TCP/IP. The second adds those. The row's
// `heap_kept` must be the recorded one, which the first corrects for Mbed TLS 4.
void estimate_memory(std::span<const results::Work> all, const Pricing& pricing, results::Row& row);
void add_packet_buffers(std::span<const results::Work> all, const sdk::Setup& setup,
                        results::Row& row);

// Sets its costs and functions. `terms` are those of the whole operation.
void explain_time(std::span<const results::Work> all, const Terms& terms, const Pricing& pricing,
                  results::Row& row);

}  // namespace espbench::model
