// The guest's end of the calls to the PC. No instruction of a call is counted.
#pragma once

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "ports/rv32/calls.hpp"

namespace espbench::rv32 {

// Once after each start. Returns the number that names this build.
std::uint32_t greet_host();

// Sends `data` and receives the answer's into `reply`. An error names `step`.
Result<Answer> call_host(const char* step, Call call, Bytes data = {}, MutableBytes reply = {});

}  // namespace espbench::rv32
