// Heap ownership that can fail. Without exceptions, `new` and std::vector abort when memory runs
// out; these return an error, so that it costs one case and not the run.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "core/result.hpp"

namespace espbench {

struct DestroyAndFree {
    template <class T>
    void operator()(T* object) const {
        void* block = object;
        if constexpr (std::is_polymorphic_v<T>) block = dynamic_cast<void*>(object);
        object->~T();
        std::free(block);
    }
};

template <class T>
using Owned = std::unique_ptr<T, DestroyAndFree>;

template <auto Free>
struct CallToFree {
    void operator()(auto* object) const { Free(object); }
};

// What a C library has allocated, and takes back through its own function.
template <class T, auto Free>
using FreedBy = std::unique_ptr<T, CallToFree<Free>>;

template <class T, class... Arguments>
Result<Owned<T>> make_owned(Arguments&&... arguments) {
    void* block = std::malloc(sizeof(T));
    if (block == nullptr) return out_of_memory("allocating a context");
    return Owned<T>(new (block) T(std::forward<Arguments>(arguments)...));
}

// For a class whose construction can fail: makes one, then calls its `Status set_up(arguments)`.
template <class T, class... Arguments>
Result<Owned<T>> make_set_up(Arguments&&... arguments) {
    Owned<T> object = EB_TRY(make_owned<T>());
    EB_TRY(object->set_up(std::forward<Arguments>(arguments)...));
    return object;
}

// A heap array of plain values. It converts to a span.
template <class T>
class Array {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Array() = default;
    Array(Array&& other) noexcept { *this = std::move(other); }
    Array& operator=(Array&& other) noexcept {
        items_ = std::move(other.items_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }
    ~Array() = default;

    static Result<Array> zeroed(std::size_t size) {
        return adopt(std::calloc(size == 0 ? 1 : size, sizeof(T)), size);
    }

    static Result<Array> copy_of(std::span<const T> items) {
        Array copy = EB_TRY(zeroed(items.size()));
        std::ranges::copy(items, copy.begin());
        return copy;
    }

    // Takes over a block that free() releases. A null block means that memory ran out.
    static Result<Array> adopt(void* block, std::size_t size) {
        if (block == nullptr) return out_of_memory("allocating a buffer");
        Array array;
        array.items_.reset(static_cast<T*>(block));
        array.size_ = size;
        return array;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<T> first(std::size_t count) const { return {data(), count}; }
    [[nodiscard]] T* data() const { return items_.get(); }
    [[nodiscard]] T* begin() const { return data(); }
    [[nodiscard]] T* end() const { return data() + size_; }
    T& operator[](std::size_t index) const { return data()[index]; }

private:
    Owned<T> items_;
    std::size_t size_ = 0;
};

using Buffer = Array<std::uint8_t>;

// The base of every abstract interface: polymorphic, and pinned because C contexts point at it.
class Interface {
public:
    Interface() = default;
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    virtual ~Interface() = default;
};

}  // namespace espbench
