// Which of our cases another benchmark's operation is.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "results/import/figure.hpp"

namespace espbench::results {

struct Counterpart {
    std::string id;            // Without its size.
    std::string_view differs;  // How their operation is not ours. Empty if it is.
};

std::optional<Counterpart> counterpart_of(Benchmark benchmark, std::string_view operation);

}  // namespace espbench::results
