// Only Linux has the host target, so no other system has a use for a tie.
#include "support/os.hpp"

namespace espbench::os {

std::optional<int> present_processor() {
    return std::nullopt;
}

struct ProcessorTie::Saved {};

ProcessorTie::ProcessorTie(std::optional<int> /*processor*/) {}

ProcessorTie::~ProcessorTie() = default;

void ChildProcess::share_tie() const {}

}  // namespace espbench::os
