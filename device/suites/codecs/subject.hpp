// What the codec cases share: their library, their counters and their checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "codecs/library.hpp"
#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/sections.hpp"

// The libraries that a firmware's menuconfig has turned off, with commas between them.
#if !defined(ESPBENCH_CODECS_LEFT_OUT)
#define ESPBENCH_CODECS_LEFT_OUT ""
#endif

namespace espbench::suites {

struct LibraryName {
    consteval LibraryName(const char* provider)
        : name(provider), is_off(is_left_out(provider, ESPBENCH_CODECS_LEFT_OUT)) {}

    std::string_view name;
    bool is_off;
};

// A library that may be built in. `job` is its adapter's weak symbol.
template <class Job>
struct Candidate {
    LibraryName provider;
    const Job* job;
};

// With no `library`, the row is skipped and says how to get it. Otherwise it gets the library's
// name, settings and footprint.
void declare_codec(Catalog& catalog, std::string_view provider, const codecs::Library* library,
                   std::string_view name, Traits traits, std::uint32_t bytes, CaseBody body);

// Declares a case whose body is `measure(bench, job)`. With `bytes`, its id ends in that size.
// Inlined, so that a firmware has no code for the cases of a library that is off.
template <class Job, class Measure>
[[gnu::always_inline]] inline void add_codec(Catalog& catalog, Candidate<Job> candidate,
                                             std::string_view name, const Traits& traits,
                                             std::uint32_t bytes, const Measure& measure) {
    const Job* const job = candidate.job;
    if (candidate.provider.is_off || job == nullptr)
        return declare_codec(catalog, candidate.provider.name, nullptr, name, traits, bytes, {});
    declare_codec(catalog, candidate.provider.name, &job->library, name, traits, bytes,
                  [&](Bench& bench) { return measure(bench, *job); });
}

// After measure(): the size of the message that was written or read.
void count_encoded(Bench& bench, std::size_t size);

// Calls `open`, and returns the heap that it keeps.
Result<std::size_t> heap_kept_by(FunctionRef<Status()> open);
// After measure(): that heap, which a connection holds between messages.
void count_idle(Bench& bench, std::size_t size);

// A message that is too long to spell out. tests/device/codecs has another implementation make or
// read each.
struct KnownMessage {
    std::size_t size;
    std::uint64_t fingerprint;
};
Status expect_message(Bytes message, const KnownMessage& known);

// Whether `decode` refuses the message without its last byte, and without its second half.
Status expect_truncation_refused(Bytes message, FunctionRef<Status(Bytes)> decode);

}  // namespace espbench::suites
