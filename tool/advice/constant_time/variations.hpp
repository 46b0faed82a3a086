// The other values that a secret is given.
#pragma once

#include <string>
#include <vector>

namespace espbench::advice::constant_time {

struct Variation {
    std::string description;  // Completes "the key, ...".
    std::string value;
    // It changes one end of the secret. An operation that does not notice has not read it all.
    bool must_be_noticed = false;
};

// Each is as long as `own`, which is not empty, and differs from it. They are the same every time.
std::vector<Variation> variations_of(const std::string& own);

}  // namespace espbench::advice::constant_time
