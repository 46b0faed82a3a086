#include "core/sampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/ledger.hpp"
#include "core/port.hpp"
#include "core/stack_meter.hpp"
#include "core/statistics.hpp"

namespace espbench {
namespace {

constexpr std::uint32_t kMostSamples = 101;
constexpr std::uint32_t kVaryingCountSamples = 3;

// A sample lasts at least this many steps of the clock, so that the clock is under 1 % of it.
constexpr double kResolutionsPerSample = 100;
constexpr std::uint32_t kMaxCalls = 1U << 20U;
using Ledger = std::array<HeapMeter::Block, kUsualLedgerBlocks>;
// With less than this, what the sampler takes can decide whether a handshake fits.
constexpr std::size_t kAmpleHeap = std::size_t{80} * 1024;

constexpr Error kTooManyNames =
    failure("sampling", "the case reports too many phases, counters or conditions");

double in_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

Status run_if_set(FunctionRef<Status()> step) {
    return step ? step() : Status{};
}

// A figure that a sample did not report counts as 0 in it.
template <class SeriesList>
Status append(SeriesList& list, std::span<const NamedFigure> figures, std::size_t index,
              std::size_t capacity, std::uint32_t batch) {
    // A slow case, which is also the kind that needs much heap, never gets past the usual number.
    if (index < kUsualSamples) capacity = std::min<std::size_t>(capacity, kUsualSamples);
    for (auto& series : list) {
        if (series.values.size() < capacity) {
            auto longer = EB_TRY(Array<float>::zeroed(capacity));
            std::ranges::copy(series.values, longer.begin());
            series.values = std::move(longer);
        }
        series.values[index] = 0;
    }
    for (const NamedFigure& figure : figures) {
        auto* series = std::ranges::find(list, figure.name, [](auto& entry) { return entry.name; });
        if (series == list.end()) {
            if (list.full()) return kTooManyNames;
            auto values = EB_TRY(Array<float>::zeroed(capacity));
            list.push_back({figure.name, std::move(values)});
        }
        // The others are sums over the batch.
        const bool is_maximum = figure.name == Probe::kLongestStep;
        series->values[index] =
            static_cast<float>(is_maximum ? figure.value : figure.value / batch);
    }
    return {};
}

template <class SeriesList, class Figures>
void take_medians(const SeriesList& list, std::span<double> scratch, Figures& figures) {
    for (const auto& series : list) {
        std::ranges::copy(series.values.first(scratch.size()), scratch.begin());
        std::ranges::sort(scratch);
        figures.push_back({series.name, in_thousandths(median(scratch))});
    }
}

// One more iteration. Returns the depth of its stack, and gives `row` its figures unless the meter
// loses track.
Result<std::size_t> meter_iteration(const Steps& steps, Probe& probe, HeapMeter& meter, Row& row) {
    MemoryUse use;
    // Watching starts early, to know the size of what `before` allocates and the operation frees.
    port::watch_heap(&meter);
    Status status = run_if_set(steps.before);
    if (status) {
        port::watch_heap(nullptr);
        meter.set_baseline();
        port::watch_heap(&meter);
        probe.begin();
        use.stack = stack_depth_of([&] { status = steps.operation(); }, port::stack_room());
    }
    port::watch_heap(nullptr);
    EB_TRY(status);
    use.heap = meter.use();
    if (!meter.lost_track()) row.memory = use;
    EB_TRY(run_if_set(steps.after));
    return use.stack;
}

// Not inlined, or every measurement would pay for the ledger's room.
[[gnu::noinline]] Status meter_with_ledger_on_stack(const Steps& steps, Probe& probe, Row& row) {
    Ledger ledger{};
    HeapMeter meter(ledger);
    EB_TRY(meter_iteration(steps, probe, meter, row));
    return {};
}

}  // namespace

double clock_resolution() {
    if (port::target().exact_clock) return 0;
    std::array<double, 15> steps{};
    for (double& step : steps) {
        const port::Instant start = port::start_timer();
        while (step == 0) step = port::read_timer(start).value;
    }
    std::ranges::sort(steps);
    return median(steps);
}

template <class Iteration>
auto Sampler::persist(const Steps& steps, const Iteration& iteration) -> decltype(iteration()) {
    for (;; ++dropped_) {
        const auto outcome = iteration();
        if (outcome || !steps.recover) return outcome;
        EB_TRY(steps.recover(outcome.error()));
        EB_TRY(between());
    }
}

Status Sampler::measure(const Steps& steps, Row& row) {
    const std::size_t capacity = sampling_.samples != 0 ? sampling_.samples : kMostSamples;
    samples_ = EB_TRY(Array<double>::zeroed(capacity));
    sorted_ = EB_TRY(Array<double>::zeroed(capacity));

    EB_TRY(between());
    const double first = EB_TRY(persist(steps, [&] { return time(steps, 1); }));
    row.first = in_thousandths(first / steps.operations);
    EB_TRY(run_if_set(steps.check));
    EB_TRY(run_if_set(steps.after));

    EB_TRY(take_samples(steps, row));
    EB_TRY(conclude(row));
    if (sampling_.meters_memory) EB_TRY(persist(steps, [&] { return measure_memory(steps, row); }));
    if (!steps.recover) return {};
    if (row.counters.full()) return kTooManyNames;
    row.counters.push_back({kDropped, static_cast<double>(dropped_)});
    return {};
}

Status Sampler::replay(std::size_t count, FunctionRef<double(std::size_t)> recorded, Row& row) {
    samples_ = EB_TRY(Array<double>::zeroed(count));
    sorted_ = EB_TRY(Array<double>::zeroed(count));
    row.first = in_thousandths(recorded(0));
    for (std::size_t index = 1; index <= count; ++index) {
        probe_.begin();
        EB_TRY(record(in_thousandths(recorded(index)), 1));
    }
    return conclude(row);
}

Status Sampler::conclude(Row& row) {
    row.summary = summarize(sorted_.first(count_));
    row.summary.median = in_thousandths(row.summary.median);
    row.summary.mean = in_thousandths(row.summary.mean);
    // One sample says nothing of the spread, unless it is a count.
    row.noisy = count_ == 1 ? !port::target().exact_clock : !is_precise(row.summary);
    take_medians(phases_, sorted_.first(count_), row.phases);
    take_medians(counters_, sorted_.first(count_), row.counters);
    phases_ = {};  // The memory pass may need the room.
    counters_ = {};
    if (fallback_clock_ != nullptr) probe_.note("clock", fallback_clock_);
    row.conditions = probe_.conditions();
    return probe_.has_overflowed() ? kTooManyNames : Status{};
}

Result<double> Sampler::time(const Steps& steps, std::uint32_t calls) {
    EB_TRY(run_if_set(steps.before));
    const auto thread_use = port::target().thread_use;
    const ThreadUse before = thread_use != nullptr ? thread_use() : ThreadUse{};
    probe_.begin();
    // The operation sits behind a pointer, so the optimiser can neither drop nor merge its calls.
    const FunctionRef<Status()> operation = steps.operation;
    const port::Instant start = port::start_timer();
    for (std::uint32_t call = 0; call < calls; ++call) EB_TRY(operation());
    const port::Elapsed elapsed = port::read_timer(start);
    probe_.end(elapsed.value);
    if (thread_use != nullptr) note_thread_use(before, calls * steps.operations);
    if (elapsed.fallback != nullptr) fallback_clock_ = elapsed.fallback;
    return port::target().exact_clock ? elapsed.value - probe_.waited() : elapsed.value;
}

void Sampler::note_thread_use(const ThreadUse& before, std::uint32_t operations) {
    const ThreadUse now = port::target().thread_use();
    const ThreadUse so_far = thread_use_.value_or(ThreadUse{});
    thread_use_ = {so_far.running_ns + (now.running_ns - before.running_ns) / operations,
                   so_far.waits + now.waits - before.waits};
}

Status Sampler::take_samples(const Steps& steps, Row& row) {
    const bool can_batch = !steps.before && !steps.after;
    const double shortest = can_batch ? kResolutionsPerSample * clock_resolution() : 0;
    const std::uint64_t started_ms = port::uptime_ms();
    std::uint32_t calls = 1;
    for (bool last = false; !last;) {
        if (count_ == 0) {
            fallback_clock_ = nullptr;
            thread_use_.reset();
        }
        EB_TRY(between());
        const double elapsed = EB_TRY(persist(steps, [&] { return time(steps, calls); }));
        // Any short sample starts again, so one interrupted trial cannot settle the batch.
        if (elapsed < shortest && calls < kMaxCalls) {
            calls *= 2;
            count_ = 0;
            continue;
        }
        row.batch = calls * steps.operations;
        const double sample = in_thousandths(elapsed / row.batch);
        // A count that comes twice running is exact, and one sample says it all.
        const bool is_exact = port::target().exact_clock && sampling_.samples == 0 && count_ <= 1 &&
                              sample == (count_ == 0 ? row.first : samples_[0]);
        if (is_exact) count_ = 0;
        EB_TRY(record(sample, row.batch));
        last = is_exact || has_enough(started_ms);
        if (last) EB_TRY(run_if_set(steps.check));
        EB_TRY(run_if_set(steps.after));
    }
    return {};
}

Status Sampler::record(double sample, std::uint32_t batch) {
    EB_TRY(append(phases_, probe_.phases(), count_, samples_.size(), batch));
    EB_TRY(append(counters_, probe_.counters(), count_, samples_.size(), batch));
    samples_[count_] = sorted_[count_] = sample;
    double* const newest = &sorted_[count_++];
    std::rotate(std::upper_bound(sorted_.begin(), newest, sample), newest, newest + 1);
    return {};
}

bool Sampler::has_enough(std::uint64_t started_ms) const {
    if (count_ == samples_.size()) return true;
    if (sampling_.samples != 0) return false;
    if (port::target().exact_clock) return count_ >= kVaryingCountSamples;
    const std::span<const double> sorted = sorted_.first(count_);
    const std::uint32_t fewest = fewest_samples(median(sorted));
    if (count_ < fewest || fewest < kUsualSamples) return count_ >= fewest;
    return port::uptime_ms() - started_ms >= port::target().budget_ms ||
           is_precise(summarize(sorted));
}

Status Sampler::measure_memory(const Steps& steps, Row& row) {
    if (port::free_heap().value_or(kAmpleHeap) < kAmpleHeap) {
        constexpr std::size_t kSpareStack = 1024;
        HeapMeter no_ledger({});
        EB_TRY(between());
        const std::size_t depth = EB_TRY(meter_iteration(steps, probe_, no_ledger, row));
        if (!row.memory && depth + sizeof(Ledger) + kSpareStack <= port::stack_room()) {
            EB_TRY(between());
            EB_TRY(meter_with_ledger_on_stack(steps, probe_, row));
        }
        if (row.memory) return {};
    }
    const bool is_metered = EB_TRY(with_ample_ledger([&](HeapMeter& meter) -> Status {
        EB_TRY(between());
        EB_TRY(meter_iteration(steps, probe_, meter, row));
        return {};
    }));
    if (is_metered) return {};
    if (row.conditions.full()) return kTooManyNames;
    row.conditions.push_back(
        {"memory", Text<63>("unknown: no room to keep track of so many blocks")});
    return {};
}

Status Sampler::between() const {
    port::rest();
    return run_if_set(sampling_.between);
}

}  // namespace espbench
