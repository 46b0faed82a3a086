#include "core/bench.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/pattern.hpp"
#include "core/port.hpp"
#include "core/trace_hooks.hpp"

namespace espbench {

Status Bench::run() {
    const std::uint32_t refused_before = port::refused_allocations();
    Status status = case_.body(*this);
    if (status && row_.summary.count == 0) status = failure(nullptr, "the case measured nothing");
    if (status) return {};
    const Error& error = status.error();
    if (error.kind == Error::Kind::interrupted) return error;

    row_ = {};
    // A library's words cannot be trusted then: Mbed TLS calls a signature that it had no memory to
    // check a bad one, and wolfSSL a suite that it had no memory to list an unknown one.
    const bool memory_ran_out = port::refused_allocations() != refused_before;
    const bool is_skipped = error.kind == Error::Kind::unsupported && !memory_ran_out;
    row_.outcome = is_skipped ? Outcome::skipped : Outcome::failed;
    describe(error, row_.reason);
    if (memory_ran_out && error.kind != Error::Kind::out_of_memory)
        row_.reason.print("; memory ran out, which may be the real cause");
    if (!explanation_.empty()) row_.reason.print("; ", explanation_);
    return {};
}

Status Bench::measure(const Steps& steps) {
    return is_traced_ ? measure_traced(steps) : sampler_.measure(steps, row_);
}

// Not inlined, or every case would pay for the copy's room on the stack.
[[gnu::noinline]] Status Bench::measure_traced(const Steps& steps) {
    const auto operation = [&] { return trace_hooks::call_operation(steps.operation); };
    Steps traced = steps;
    traced.operation = operation;
    traced.check = {};
    return sampler_.measure(traced, row_);
}

Bytes Bench::secret(const char* name, Bytes value, Bytes part) {
    const std::uint8_t* bytes =
        trace_hooks::offer_secret(name, value.data(), value.size(), part.data(), part.size());
    is_traced_ |= bytes != value.data();
    return {bytes, value.size()};
}

// Only rv32 is traced, and its repeatable entropy is std::rand().
void Bench::secret_randomness() {
    static constexpr auto kSeed = make_pattern<sizeof(unsigned)>(Pattern::key);
    unsigned seed = 0;
    std::memcpy(&seed, secret("random seed", kSeed).data(), sizeof seed);
    if (is_traced_) std::srand(seed);
}

Result<Buffer> Bench::buffer(std::size_t size) const {
    const Region region = case_.variant == kPsramVariant ? Region::external : Region::internal;
    Buffer buffer = EB_TRY(Buffer::adopt(port::allocate(size, region), size));
    std::ranges::fill(buffer, 0);
    return buffer;
}

Result<Buffer> Bench::input() const {
    Buffer input = EB_TRY(buffer(bytes()));
    fill_with_pattern(input, Pattern::message);
    return input;
}

}  // namespace espbench
