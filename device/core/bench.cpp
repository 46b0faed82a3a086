#include "core/bench.hpp"

#include <algorithm>

#include "core/pattern.hpp"
#include "core/port.hpp"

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
