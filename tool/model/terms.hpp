// The model's form: an operation's time is a sum of terms, each a quantity that follows from its
// counted work, times a constant that is fitted to real chips. data/README.md explains it.
#pragma once

#include <map>
#include <span>
#include <stdexcept>
#include <string>

#include "model/work.hpp"
#include "sdk/project.hpp"

namespace espbench::model {

struct ConstantId {
    std::string name;    // "cpi.curve"
    std::string family;  // The chips that share its value: "lx7".

    auto operator<=>(const ConstantId&) const = default;
};

// Nanoseconds for each 1 of the constant.
using Terms = std::map<ConstantId, double>;

// The message is the reason, as a skipped row gives it.
class NoEstimate : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// Throws NoEstimate for work that the chip, as it is set up, refuses or does in an unknown way.
Terms terms_of(std::span<const Work> all, double round_trips, const sdk::Setup& setup);

}  // namespace espbench::model
