// The flash caches of all the chips, followed at once. Code and constants come through them.
// Each is followed twice: as the code runs here, and as if accelerators took the hashes and AES.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "results/work.hpp"

namespace espbench::emulator {

class FlashCaches {
public:
    static constexpr std::uint32_t kLineSize = 32;
    static constexpr std::size_t kGeometries = 16;
    static constexpr std::size_t kCaches = 2 * kGeometries;
    using Misses = std::array<std::uint32_t, kCaches>;  // In each cache.

    explicit FlashCaches(std::size_t flash_size);

    // `line` counts from the start of the flash, and `now` never goes back.
    void fetch_code(std::uint32_t line, std::uint64_t now, Misses& misses) {
        touch(line, code_caches_, now, misses);
    }
    void fetch_data(std::uint32_t line, std::uint64_t now, Misses& misses) {
        touch(line, data_caches_, now, misses);
    }
    void empty();

    // While it is set, the code that runs would not run on a chip with accelerators.
    void set_replaced(bool is_replaced);
    // Its driver would. Those have lines of their own, after the image's.
    void fetch_driver(results::Kind kind, std::uint64_t now, results::Counts& counts);

    static void add_to(results::Counts& counts, const Misses& misses);

private:
    // A hit changes nothing but `used`, which all the caches share. So it costs the same however
    // many there are.
    struct Line {
        std::uint64_t used = 0;
        std::uint32_t absent = ~0U;  // A bit for each cache.
    };

    void touch(std::uint32_t line, std::uint32_t caches, std::uint64_t now, Misses& misses) {
        Line& state = lines_[line];
        state.used = now;
        if ((state.absent & caches) != 0) [[unlikely]]
            fill(line, state.absent & caches, misses);
    }
    void fill(std::uint32_t line, std::uint32_t caches, Misses& misses);

    std::vector<Line> lines_;  // The last one stands for none, and is never used.
    std::array<std::vector<std::uint32_t>, kCaches> contents_;  // The lines of each set in turn.
    std::uint32_t code_caches_ = 0;
    std::uint32_t data_caches_ = 0;
};

}  // namespace espbench::emulator
