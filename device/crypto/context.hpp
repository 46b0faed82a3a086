#pragma once

namespace espbench::crypto {

// Owns a C context by value, so that it adds nothing to the heap figures. It cannot move, because
// other contexts may point at it.
template <class T, auto Init, auto Free>
class Context {
public:
    Context() { Init(&context_); }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { Free(&context_); }

    operator T*() { return &context_; }
    T* operator->() { return &context_; }
    T& operator*() { return context_; }

private:
    T context_;
};

}  // namespace espbench::crypto
