#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace espbench {

// Collects values under keys, and keeps the order in which the keys first came.
template <class Value>
class Groups {
public:
    Value& operator[](const std::string& key) {
        const auto [entry, is_new] = positions_.emplace(key, values_.size());
        if (is_new) values_.emplace_back();
        return values_[entry->second];
    }
    std::vector<Value>& values() { return values_; }

private:
    std::map<std::string, std::size_t> positions_;
    std::vector<Value> values_;
};

}  // namespace espbench
