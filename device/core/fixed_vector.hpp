#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <utility>

namespace espbench {

// A vector whose storage is inside it.
template <class T, std::size_t Capacity>
class FixedVector {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    // The vector must not be full.
    T& push_back(T item) {
        assert(!full());
        return items_[size_++] = std::move(item);
    }
    void clear() { size_ = 0; }

    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T* begin() { return items_.data(); }
    T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size_; }

private:
    std::array<T, Capacity> items_{};
    std::size_t size_ = 0;
};

}  // namespace espbench
