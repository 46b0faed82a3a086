#include "ports/rv32/profiler/ledger.hpp"

#include <algorithm>
#include <ranges>

#include "core/fixed_vector.hpp"
#include "ports/rv32/machine.hpp"

namespace espbench::rv32 {
namespace {

constexpr std::string_view kOther = "other";

class Ledger final : public Profiler {
public:
    Ledger() { installed = this; }

    void begin() override {
        running_.clear();
        has_overflowed_ = false;
        resume(find({.phase = {}, .curve = {}, .kind = kOther}));
    }

    void enter(std::string_view phase) override {
        if (pause() != nullptr) resume(find({.phase = phase, .curve = {}, .kind = kOther}));
    }

    void end() override {
        pause();
        current_ = nullptr;
        finished_ = running_;
        if (has_overflowed_) finished_.clear();
    }

    [[nodiscard]] std::span<const Work> work() const override { return finished_; }
    [[nodiscard]] const Work* current() const { return current_; }

    // What lies between these two is the ledger's own, and is booked to nothing.
    Work* pause() {
        if (current_ != nullptr) current_->instructions += instructions() - resumed_at_;
        return current_;
    }
    void resume(Work* work) {
        current_ = work;
        resumed_at_ = instructions();
    }

    Work* find(const Work& wanted) {
        for (Work& work : running_ | std::views::reverse) {
            if (work.size == wanted.size && work.kind == wanted.kind &&
                work.curve == wanted.curve && work.phase == wanted.phase)
                return &work;
        }
        has_overflowed_ = running_.full();
        return has_overflowed_ ? running_.begin() : &running_.push_back(wanted);
    }

private:
    using Entries = FixedVector<Work, 256>;

    Entries running_;
    Entries finished_;
    Work* current_ = nullptr;  // Null outside an operation.
    std::uint64_t resumed_at_ = 0;
    bool has_overflowed_ = false;
};

Ledger ledger;

}  // namespace

Booking::Booking(const Job& job) : outer_(ledger.pause()) {
    Work* work = outer_;
    if (outer_ != nullptr && !job.kind.empty()) {
        work = ledger.find({.phase = outer_->phase,
                            .curve = job.curve.empty() ? outer_->curve : job.curve,
                            .kind = job.kind,
                            .size = job.size});
        work->calls += job.calls;
        work->units += job.units;
    }
    ledger.resume(work);
}

Booking::~Booking() {
    ledger.pause();
    ledger.resume(outer_);
}

std::string_view current_kind() {
    return ledger.current() == nullptr ? kOther : ledger.current()->kind;
}

}  // namespace espbench::rv32
