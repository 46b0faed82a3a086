#pragma once

#include <string>

#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {

// What the Linux port answers to `input`.
inline std::string console(const std::string& input) {
    const Finished finished = run({built("espbench-device")}, input);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

}  // namespace espbench::test
