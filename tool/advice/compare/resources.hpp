// What a row counts and does not time: bytes of memory, round trips, connections.
#pragma once

#include <string_view>
#include <vector>

#include "advice/compare/ratio.hpp"

namespace espbench::advice::compare {

struct Resource {
    std::string_view name;
    double old_value = 0;
    double new_value = 0;
    double slack = 0;  // By how much two runs of one build can differ.
    bool is_memory = true;
    bool is_a_capacity = false;  // Less of it is worse.

    [[nodiscard]] bool has_changed() const;
    [[nodiscard]] bool is_worse() const;
    // How many times as bad it has become. It is infinite for a cost that was 0.
    [[nodiscard]] double ratio() const;
};

// Those that both rows have. Both are ok.
std::vector<Resource> resources_of(const Row& before, const Row& after);

// Whether `after` lacks one that `before` has.
bool lacks_a_resource(const Row& before, const Row& after);

}  // namespace espbench::advice::compare
