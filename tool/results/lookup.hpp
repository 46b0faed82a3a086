// Small questions about the result model.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "results/model.hpp"

namespace espbench::results {

template <class Value>
std::optional<Value> find_named(const Named<Value>& values, std::string_view name) {
    const auto found = std::ranges::find(values, name, &Named<Value>::value_type::first);
    return found == values.end() ? std::nullopt : std::optional<Value>(found->second);
}

// The id less its size.
inline std::string_view operation_of(const Row& row) {
    const std::string size = std::to_string(row.traits.size);
    const bool ends_in_size = row.traits.size != 0 && row.id.ends_with(size) && row.id != size;
    return std::string_view(row.id).substr(0, row.id.size() - (ends_in_size ? size.size() + 1 : 0));
}

}  // namespace espbench::results
