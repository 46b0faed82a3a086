#include "memory/failing_heap.hpp"

namespace espbench::test {
namespace {

thread_local Refusal* refusal = nullptr;
thread_local std::ptrdiff_t blocks = 0;

// As the frame pointer links them, which the sanitizers' build keeps. backtrace() is a hundred
// times slower, and a sweep looks at millions of allocations.
struct StackFrame {
    const StackFrame* caller;
    std::uintptr_t return_address;
};

[[gnu::noinline, gnu::no_sanitize_address]] bool is_refused() {
    if (refusal == nullptr) return false;
    constexpr int kCallsOfTheHeap = 2;  // This one, and the probe's.
    const auto* frame = static_cast<const StackFrame*>(__builtin_frame_address(0));
    CallSite site = 0;
    for (int i = 0; i < kCallsOfTheHeap + Refusal::kCallsInASite; ++i, frame = frame->caller)
        site = site * 1'000'003 + frame->return_address;
    return refusal->refuses(site);
}

void* counted(void* block) {
    if (block != nullptr) ++blocks;
    return block;
}

}  // namespace

Refusal::Refusal(FunctionRef<bool(CallSite)> choose) : choose_(choose) {
    refusal = this;
}

Refusal::~Refusal() {
    refusal = nullptr;
}

bool Refusal::refuses(CallSite site) {
    if (has_happened_) return false;
    return has_happened_ = choose_(site);
}

std::ptrdiff_t live_blocks() {
    return blocks;
}

// The build has ports/gnu/wrapped_heap.cpp call failing_NAME for __real_NAME.
// NOLINTBEGIN(*-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {

// Mbed TLS 3.6.6 goes on when it has no memory for the extended master secret's hash, and then
// reads 64 bytes of a 48-byte array on its stack. The handshake fails all the same.
const char* __asan_default_suppressions() {
    return "interceptor_via_fun:ssl_compute_master";
}

void* __real_malloc(std::size_t size);
void* __real_calloc(std::size_t count, std::size_t size);
void* __real_realloc(void* block, std::size_t size);
void __real_free(void* block);

// It also loses what it has of a TLS 1.3 transform's two ciphers, which take two blocks each, when
// it has no memory for the rest.
const char* __lsan_default_suppressions() {
    return "leak:mbedtls_ssl_tls13_populate_transform";
}

void* failing_malloc(std::size_t size) {
    return size != 0 && is_refused() ? nullptr : counted(__real_malloc(size));
}

void* failing_calloc(std::size_t count, std::size_t size) {
    return count * size != 0 && is_refused() ? nullptr : counted(__real_calloc(count, size));
}

void* failing_realloc(void* block, std::size_t size) {
    if (block == nullptr) return failing_malloc(size);
    return is_refused() ? nullptr : __real_realloc(block, size);
}

void failing_free(void* block) {
    if (block != nullptr) --blocks;
    __real_free(block);
}
}
// NOLINTEND(*-reserved-identifier, readability-identifier-naming)

}  // namespace espbench::test
