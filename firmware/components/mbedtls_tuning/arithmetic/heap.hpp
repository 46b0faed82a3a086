// What is large lies on the heap, as it does in Mbed TLS. A task whose stack is enough for Mbed
// TLS, as the main task's 4 KiB are for TLS 1.2, must not overflow once this component is added.
#pragma once

#include <cstdlib>
#include <memory>
#include <type_traits>

namespace mbedtls_tuning {

struct Free {
    void operator()(void* block) const { std::free(block); }
};

// Room for `count` values, which are not set. It is null if the heap has none.
template <class T>
std::unique_ptr<T, Free> allocate(std::size_t count = 1) {
    static_assert(std::is_trivially_copyable_v<T>);
    return std::unique_ptr<T, Free>(static_cast<T*>(std::malloc(count * sizeof(T))));
}

}  // namespace mbedtls_tuning
