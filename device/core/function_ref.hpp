#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace espbench {

template <class Signature>
class FunctionRef;

// Refers to a callable without owning it, so it never allocates. Meant for parameters: a lambda
// written in the call lives until the call returns.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    FunctionRef() = default;

    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef> &&
                 std::is_invocable_r_v<Return, const Callable&, Arguments...>)
    FunctionRef(const Callable& callable)
        : callable_(std::addressof(callable)),
          call_([](const void* target, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    explicit operator bool() const { return call_ != nullptr; }

    Return operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* callable_ = nullptr;
    Return (*call_)(const void*, Arguments...) = nullptr;
};

}  // namespace espbench
