#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/bytes.hpp"
#include "core/catalog.hpp"
#include "core/owned.hpp"
#include "core/probe.hpp"
#include "core/row.hpp"
#include "core/sampler.hpp"

namespace espbench {

// One run of one case. The case's body sets up with it, then calls measure() once.
class Bench {
public:
    Bench(const Case& subject, const Sampling& sampling) : case_(subject), sampler_(sampling) {}

    // The runner's side. It fails only when interrupted: any other error becomes the row.
    Status run();
    [[nodiscard]] const Row& row() const { return row_; }
    [[nodiscard]] std::span<const double> samples() const { return sampler_.samples(); }
    [[nodiscard]] const auto& thread_use() const { return sampler_.thread_use(); }

    // The case's side.
    [[nodiscard]] std::string_view id() const { return case_.id; }
    [[nodiscard]] std::size_t bytes() const { return case_.bytes; }
    Probe& probe() { return sampler_.probe(); }

    // Zeroed memory in the region that the case's variant names.
    [[nodiscard]] Result<Buffer> buffer(std::size_t size) const;
    // bytes() of the same made-up data on every target.
    [[nodiscard]] Result<Buffer> input() const;

    // Says what `run --constant-time` is to vary (docs/constant-time.md). Call it before measure()
    // and before all that is computed from the value, and use what it returns in the value's place.
    // Except under that tracing it is `value` itself. Of `value`, only `part` is varied.
    [[nodiscard]] Bytes secret(const char* name, Bytes value, Bytes part);
    [[nodiscard]] Bytes secret(const char* name, Bytes value) { return secret(name, value, value); }
    // The same for all that port::entropy() gives from now on, as for a key that is generated.
    void secret_randomness();
    // After one of those: whether the secret may be another, for which no answer is known.
    // measure() then leaves `check` out.
    [[nodiscard]] bool is_traced() const { return is_traced_; }

    // Receives what an Error's static texts cannot say, such as an address. It is added to the
    // reason if the case fails.
    Writer& explanation() { return explanation_; }

    // For a set-up that takes long: call it now and then, so that Ctrl-C works and the tool waits.
    [[nodiscard]] Status keep_alive() const { return sampler_.between(); }

    Status measure(const Steps& steps);
    // In place of measure(), for a case that restarts the device or times each operation itself:
    // see Sampler::replay(). A sample is the mean of `batch` operations.
    Status replay(std::size_t count, FunctionRef<double(std::size_t)> recorded,
                  std::uint32_t batch = 1) {
        row_.batch = batch;
        return sampler_.replay(count, recorded, row_);
    }
    // 0 leaves the number to the case.
    [[nodiscard]] std::uint32_t samples_asked() const { return sampler_.samples_asked(); }
    // After measure(): a counter that is known only once the samples have been taken.
    void add_counter(std::string_view name, double value) {
        row_.counters.push_back({name, value});
    }
    void add_condition(std::string_view name, std::string_view value) {
        row_.conditions.push_back({name, decltype(Condition::value)(value)});
    }

private:
    Status measure_traced(const Steps& steps);

    const Case& case_;
    Sampler sampler_;
    Row row_;
    Text<200> explanation_;
    bool is_traced_ = false;
};

}  // namespace espbench
