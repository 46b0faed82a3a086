// Errors as values: the device is built without exceptions.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace espbench {

// Both texts have static storage, so an error costs no allocation and can report a lack of memory.
struct Error {
    enum class Kind : std::uint8_t {
        failed,
        unsupported,  // The target or library cannot do this: a skipped row, not a failed one.
        timed_out,
        out_of_memory,
        interrupted,
    };

    const char* step = nullptr;   // What was being done. May be null.
    const char* cause = nullptr;  // Why it stopped, in words. Never null in a real error.
    std::int32_t code = 0;        // The library's or the system's own code, or 0.
    Kind kind = Kind::failed;
};

constexpr Error failure(const char* step, const char* cause, std::int32_t code = 0) {
    return {step, cause, code, Error::Kind::failed};
}

constexpr Error unsupported(const char* reason) {
    return {nullptr, reason, 0, Error::Kind::unsupported};
}

constexpr Error timed_out(const char* step) {
    return {step, "no answer within the deadline", 0, Error::Kind::timed_out};
}

constexpr Error out_of_memory(const char* step) {
    return {step, "out of memory", 0, Error::Kind::out_of_memory};
}

// A value or an Error. Reading the side that is absent is a bug, and asserts.
template <class T>
class [[nodiscard]] Result {
public:
    template <class From = T>
        requires std::is_convertible_v<From, T>
    Result(From&& value) : value_(std::in_place, std::forward<From>(value)) {}
    Result(const Error& error) : error_(error) {}
    // From the result of a derived class, say.
    template <class From>
        requires(!std::is_same_v<From, T> && std::is_convertible_v<From, T>)
    Result(Result<From>&& other) {
        if (other) {
            value_.emplace(std::move(other).take());
        } else {
            error_ = other.error();
        }
    }

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() {
        assert(value_);
        return *value_;
    }
    const T& operator*() const {
        assert(value_);
        return *value_;
    }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    T take() { return std::move(**this); }

    [[nodiscard]] const Error& error() const {
        assert(!value_);
        return error_;
    }

private:
    std::optional<T> value_;
    Error error_;
};

// Success, written `return {};`, or an Error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(const Error& error) : error_(error) { assert(error.cause != nullptr); }

    explicit operator bool() const { return error_.cause == nullptr; }
    void take() const { assert(*this); }

    [[nodiscard]] const Error& error() const {
        assert(!*this);
        return error_;
    }

private:
    Error error_;
};

using Status = Result<void>;

inline Status require(bool condition, const char* step, const char* cause) {
    return condition ? Status{} : failure(step, cause);
}

}  // namespace espbench

// Yields a Result's value, or returns its error from the enclosing function:
//     auto key = EB_TRY(provider.load_private_key(der));
#define EB_TRY(...) EB_TRY_NUMBERED(__COUNTER__, __VA_ARGS__)
// The number keeps nested uses apart.
#define EB_TRY_NUMBERED(number, ...) EB_TRY_NAMED(number, __VA_ARGS__)
#define EB_TRY_NAMED(number, ...)                             \
    __extension__({                                           \
        auto eb_try_##number = (__VA_ARGS__);                 \
        if (!eb_try_##number) return eb_try_##number.error(); \
        eb_try_##number.take();                               \
    })
