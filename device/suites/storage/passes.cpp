#include "suites/storage/passes.hpp"

#include <algorithm>
#include <functional>

namespace espbench::suites {
namespace {

constexpr double kNsPerMs = 1e6;
// A pause lets a card finish its own work, so they are few.
constexpr double kNsBetweenPauses = 400 * kNsPerMs;

// The slowest hundredth of the operations, which is all that the 99th percentile needs.
class Slowest {
public:
    Status expect(std::uint32_t operations) {
        times_ = EB_TRY(Array<float>::zeroed(operations / 100 + 1));
        return {};
    }
    void add(double time) {
        ++count_;
        if (time <= times_[0]) return;
        std::ranges::pop_heap(times_, std::greater());
        times_[times_.size() - 1] = static_cast<float>(time);
        std::ranges::push_heap(times_, std::greater());
    }
    void report(Bench& bench) {
        std::ranges::sort_heap(times_, std::greater());
        bench.add_counter("p99", times_[count_ / 100]);
        bench.add_counter("timed", count_);
    }

private:
    Array<float> times_;  // A heap, with the quickest of them on top.
    std::uint32_t count_ = 0;
};

class Passes {
public:
    Passes(Bench& bench, Workload& workload, const PassPlan& plan)
        : bench_(bench), workload_(workload), plan_(plan) {}

    Status measure() {
        const double first = EB_TRY(find_length());
        const Array<double> samples = EB_TRY(Array<double>::zeroed(plan_.limits.passes));
        EB_TRY(slowest_.expect(plan_.limits.passes * length_));
        // Where one step outlasts a pass, fewer passes must do.
        const double patience = 2 * wanted_ns() * plan_.limits.passes;
        std::uint32_t taken = 0;
        for (double spent = 0; taken < samples.size() && (spent < patience || is_number_asked());) {
            const double time = EB_TRY(pass(true));
            samples[taken++] = time / length_;
            spent += time;
        }
        EB_TRY(workload_.finish());
        EB_TRY(bench_.replay(
            taken, [&](std::size_t index) { return index == 0 ? first : samples[index - 1]; },
            length_));
        slowest_.report(bench_);
        bench_.add_counter("worst", worst_);
        if (plan_.flash == nullptr) return {};
        bench_.add_counter("programmed_bytes", programmed_bytes_ / (taken * length_));
        bench_.add_counter("erased_bytes", erased_bytes_ / (taken * length_));
        bench_.add_counter("medium_bytes", plan_.flash->size());
        return {};
    }

private:
    [[nodiscard]] double wanted_ns() const { return plan_.limits.pass_ms * kNsPerMs; }
    [[nodiscard]] bool is_number_asked() const { return bench_.samples_asked() != 0; }

    // Trials of doubling length, which are no samples. Returns an operation's time in the first.
    Result<double> find_length() {
        length_ = plan_.step;
        double time = EB_TRY(pass(false));
        const double first = time / length_;
        while (time < wanted_ns() / 4 && length_ <= plan_.most / 4) {
            length_ *= 2;
            time = EB_TRY(pass(false));
        }
        const double fitting = std::min<double>(length_ * wanted_ns() / time, plan_.most);
        length_ = std::max<std::uint32_t>(static_cast<std::uint32_t>(fitting) / plan_.step, 1) *
                  plan_.step;
        return first;
    }

    Result<double> pass(bool is_sample) {
        EB_TRY(bench_.keep_alive());
        EB_TRY(workload_.begin_pass(length_));
        if (plan_.flash != nullptr) plan_.flash->take_traffic();
        double total = 0;
        double paused_at = 0;
        for (std::uint32_t i = 0; i < length_; ++i) {
            if (total - paused_at > kNsBetweenPauses) {
                EB_TRY(bench_.keep_alive());
                paused_at = total;
            }
            double time = EB_TRY(workload_.operate());
            if (i + 1 == length_) time += EB_TRY(workload_.end_pass());
            if (is_sample) slowest_.add(time);
            worst_ = std::max(worst_, time);
            total += time;
        }
        if (is_sample && plan_.flash != nullptr) {
            const storage::Traffic traffic = plan_.flash->take_traffic();
            programmed_bytes_ += traffic.programmed_bytes;
            erased_bytes_ += static_cast<double>(traffic.erases) * kSectorBytes;
        }
        return total;
    }

    Bench& bench_;
    Workload& workload_;
    const PassPlan& plan_;
    std::uint32_t length_ = 0;
    Slowest slowest_;
    double worst_ = 0;  // A logger would meet a stall in the trials too.
    double programmed_bytes_ = 0;
    double erased_bytes_ = 0;
};

}  // namespace

Status measure_in_passes(Bench& bench, Workload& workload, const PassPlan& plan) {
    return Passes(bench, workload, plan).measure();
}

}  // namespace espbench::suites
