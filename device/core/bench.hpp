#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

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

    // Receives what an Error's static texts cannot say, such as an address. It is added to the
    // reason if the case fails.
    Writer& explanation() { return explanation_; }

    // For a set-up that takes long: call it now and then, so that Ctrl-C works and the tool waits.
    [[nodiscard]] Status keep_alive() const { return sampler_.between(); }

    Status measure(const Steps& steps) { return sampler_.measure(steps, row_); }
    // In place of measure(), for a case that restarts the device: see Sampler::replay().
    Status replay(std::size_t count, FunctionRef<double(std::size_t)> recorded) {
        return sampler_.replay(count, recorded, row_);
    }
    // 0 leaves the number to the case.
    [[nodiscard]] std::uint32_t samples_asked() const { return sampler_.samples_asked(); }
    // After measure(): a counter that is known only once the samples have been taken.
    void add_counter(std::string_view name, double value) {
        row_.counters.push_back({name, value});
    }

private:
    const Case& case_;
    Sampler sampler_;
    Row row_;
    Text<200> explanation_;
};

}  // namespace espbench
