// Books every instruction of an operation to the work that it was part of.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/profiler.hpp"

namespace espbench::rv32 {

struct Job {
    std::string_view kind;  // Empty leaves the instructions with the caller's work.
    std::uint32_t size = 0;
    std::uint32_t calls = 1;
    std::uint32_t units = 0;
    std::string_view curve{};  // Empty for the caller's.
};

// While it lives, instructions are booked to its job. Bookings nest.
class Booking {
public:
    explicit Booking(const Job& job);
    Booking(const Booking&) = delete;
    Booking& operator=(const Booking&) = delete;
    ~Booking();

private:
    Work* outer_;
};

// The kind of work that is being done now.
std::string_view current_kind();

}  // namespace espbench::rv32
