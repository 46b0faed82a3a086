// What an operation's instructions were spent on. `espbench estimate` needs it to tell how much of
// them a chip's accelerators take away. Only rv32's profiling images have a profiler.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/owned.hpp"

namespace espbench {

// All the work of one kind and size in one phase. data/README.md lists the kinds.
struct Work {
    std::string_view phase;
    std::string_view curve;  // The curve on which a point was being multiplied, if any.
    std::string_view kind;
    std::uint32_t size = 0;
    std::uint32_t calls = 0;
    std::uint32_t units = 0;
    std::uint64_t instructions = 0;  // Less those of any other work that it called.
};

// The probe tells it when an operation begins, enters a phase and ends.
class Profiler : public Interface {
public:
    virtual void begin() = 0;
    virtual void enter(std::string_view phase) = 0;
    virtual void end() = 0;
    // Of the latest operation that ended. Empty if there was too much to keep.
    [[nodiscard]] virtual std::span<const Work> work() const = 0;

    static inline Profiler* installed = nullptr;
};

}  // namespace espbench
