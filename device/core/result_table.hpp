#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/result.hpp"
#include "core/row.hpp"

namespace espbench {

// The latest row of each case that has run. Rows are packed, and each distinct text is kept once,
// because the table lives in the heap that it helps to measure.
class ResultTable {
public:
    ResultTable() = default;
    ResultTable(const ResultTable&) = delete;
    ResultTable& operator=(const ResultTable&) = delete;
    ~ResultTable() { clear(); }

    // Replaces the case's earlier row, which is dropped even if memory runs out.
    Status put(std::uint16_t ordinal, const Row& row);
    // Returns whether the case has a row. Its names point into the table until clear().
    bool get(std::uint16_t ordinal, Row& row) const;
    void clear();

    [[nodiscard]] std::size_t size() const;
    // The bytes asked of the heap.
    [[nodiscard]] std::size_t footprint() const;

private:
    struct Node;
    class Packer;
    class Unpacker;

    Node* rows_ = nullptr;
    Node* texts_ = nullptr;
};

}  // namespace espbench
