// What the codec cases share: their library, their counters and their checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "codecs/library.hpp"
#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"

namespace espbench::suites {

// A library that may be built in. `job` is its adapter's weak symbol.
template <class Job>
struct Candidate {
    std::string_view provider;
    const Job* job;
};

// Skips the row, and says how to get the library.
Error absent(Bench& bench, std::string_view provider);
// Adds the library's name, settings and footprint to a row that has been measured.
void describe_library(Bench& bench, const codecs::Library& library);

// Declares a case whose body is `measure(bench, job)`. With `bytes`, its id ends in that size.
template <class Job, class Measure>
void add_codec(Catalog& catalog, const Candidate<Job>& candidate, std::string_view name,
               Traits traits, std::uint32_t bytes, const Measure& measure) {
    traits.role = Role::codec;
    catalog.set_provider(candidate.provider);
    catalog.add_variant(CaseId("codec.", name), traits, bytes, {}, Effort::light,
                        [&](Bench& bench) -> Status {
                            if (candidate.job == nullptr) return absent(bench, candidate.provider);
                            EB_TRY(measure(bench, *candidate.job));
                            describe_library(bench, candidate.job->library);
                            return {};
                        });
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
