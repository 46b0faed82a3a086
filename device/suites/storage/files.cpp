#include "suites/storage/files.hpp"

#include <algorithm>
#include <array>

#include "suites/storage/content.hpp"
#include "suites/storage/data_file.hpp"
#include "suites/storage/passes.hpp"

namespace espbench::suites {
namespace {

using storage::Access;

// A logger's writing. A file that has no room for another pass is checked, and a new one begun.
class Appending final : public Workload {
public:
    Appending(DataFile& file, std::uint32_t flush_every, const PassLimits& limits)
        : file_(file), flush_every_(flush_every), limits_(limits) {}

    Status begin_pass(std::uint32_t operations) override {
        if (size_ != 0 && size_ + operations * file_.block_bytes() > limits_.file_bytes) {
            EB_TRY(finish());
            EB_TRY(file_.remove());
            size_ = 0;
            ++edition_;
        }
        return size_ == 0 ? file_.open(Access::create) : Status{};
    }
    Result<double> operate() override {
        const std::uint32_t offset = std::exchange(size_, size_ + file_.block_bytes());
        const bool flushes = flush_every_ != 0 && size_ / file_.block_bytes() % flush_every_ == 0;
        file_.fill_block(offset, edition_);
        return timed([&]() -> Status {
            EB_TRY(file_->write(offset, file_.block()));
            return flushes ? file_->flush() : Status{};
        });
    }
    Result<double> end_pass() override {
        if (flush_every_ != 0 || !limits_.has_write_cache) return 0.0;
        return timed([&] { return file_->flush(); });
    }
    Status finish() override {
        if (flush_every_ == 0 && !limits_.has_write_cache) EB_TRY(file_->flush());
        return file_.check_all(size_, [&](std::uint32_t /*block*/) { return edition_; });
    }

private:
    DataFile& file_;
    std::uint32_t flush_every_;
    const PassLimits& limits_;
    std::uint32_t size_ = 0;
    std::uint32_t edition_ = 0;
};

// Goes round a prepared file in a shuffled order. No block is overwritten again before its last
// edition has been checked. To modify a block is to read it, write it and flush.
class Overwriting final : public Workload {
public:
    Overwriting(DataFile& file, std::uint32_t blocks, bool modifies)
        : file_(file), order_(blocks), blocks_(blocks), modifies_(modifies) {}

    Status begin_pass(std::uint32_t operations) override {
        if (turns_ + operations > checked_turns_ + blocks_) EB_TRY(finish());
        return file_.open(Access::update);
    }
    Result<double> operate() override {
        const std::uint32_t offset = order_.block_at(turns_ % blocks_) * file_.block_bytes();
        const std::uint32_t edition = turns_++ / blocks_;
        double reading = 0;
        if (modifies_) {
            reading = EB_TRY(timed([&] { return file_->read(offset, file_.block()); }));
            EB_TRY(file_.check_block(offset, edition));
        }
        file_.fill_block(offset, edition + 1);
        return reading + EB_TRY(timed([&]() -> Status {
                   EB_TRY(file_->write(offset, file_.block()));
                   return modifies_ ? file_->flush() : Status{};
               }));
    }
    Result<double> end_pass() override {
        if (modifies_) return 0.0;
        return timed([&] { return file_->flush(); });
    }
    Status finish() override {
        checked_turns_ = turns_;
        return file_.check_all(blocks_ * file_.block_bytes(), [&](std::uint32_t block) {
            return (turns_ + blocks_ - 1 - order_.turn_of(block)) / blocks_;
        });
    }

private:
    DataFile& file_;
    Shuffle order_;
    std::uint32_t blocks_;
    bool modifies_;
    std::uint32_t turns_ = 0;
    std::uint32_t checked_turns_ = 0;
};

// A pass reads no block twice.
class Reading final : public Workload {
public:
    Reading(DataFile& file, std::uint32_t blocks, bool is_random)
        : file_(file), order_(blocks), blocks_(blocks), is_random_(is_random) {}

    Status begin_pass(std::uint32_t /*operations*/) override { return file_.open(Access::read); }
    Result<double> operate() override {
        const std::uint32_t turn = turns_++ % blocks_;
        const auto offset = static_cast<std::uint32_t>((is_random_ ? order_.block_at(turn) : turn) *
                                                       file_.block().size());
        const double time = EB_TRY(timed([&] { return file_->read(offset, file_.block()); }));
        EB_TRY(file_.check_block(offset, 0));
        return time;
    }

private:
    DataFile& file_;
    Shuffle order_;
    std::uint32_t blocks_;
    bool is_random_;
    std::uint32_t turns_ = 0;
};

class Listing final : public Workload {
public:
    explicit Listing(storage::Volume& volume) : volume_(volume) {}

    Result<double> operate() override {
        // The last counts the names that are not ours.
        std::array<std::uint8_t, storage::kMostFiles + 1> seen{};
        const double time = EB_TRY(timed([&] {
            return volume_.list([&](std::string_view name) { ++seen[storage::number_of(name)]; });
        }));
        EB_TRY(require(std::ranges::count(seen, 1) == storage::kMostFiles && seen.back() == 0,
                       kChecking, "the files listed are not those that were made"));
        return time;
    }

private:
    storage::Volume& volume_;
};

Status measure_listing(Bench& bench, const Medium& medium) {
    constexpr std::uint32_t kMostListings = 100;
    for (unsigned number = 0; number < storage::kMostFiles; ++number) {
        EB_TRY(bench.keep_alive());
        EB_TRY(medium.volume.open(storage::file_name(number).c_str(), Access::create, 0));
    }
    bench.probe().note("cache", medium.volume.cache());
    Listing listing(medium.volume);
    return measure_in_passes(bench, listing, {medium.limits, kMostListings});
}

}  // namespace

Status measure_file(Bench& bench, const Traits& traits, const Medium& medium) {
    bench.probe().note("file_system", medium.volume.name());
    if (traits.action == "list") return measure_listing(bench, medium);

    DataFile file(bench, medium);
    EB_TRY(file.set_up());
    const bool reads = traits.action == "read";
    const bool modifies = traits.action == "modify";
    const bool is_random = traits.mode == "random";
    const std::uint32_t flush_every = modifies ? 1 : flush_interval(traits.mode);
    const auto block_bytes = static_cast<std::uint32_t>(bench.bytes());
    PassPlan plan{medium.limits, medium.limits.pass_bytes / block_bytes,
                  std::max<std::uint32_t>(flush_every, 1), medium.flash};
    if (flush_every != 0)
        plan.most = std::min(plan.most / flush_every, plan.limits.flushes) * flush_every;
    if (!reads && !is_random) {
        // Whole sectors, since the part of one waits in the file's buffer.
        if (flush_every == 0) plan.step = std::max<std::uint32_t>(kSectorBytes / block_bytes, 1);
        Appending appending(file, flush_every, medium.limits);
        return measure_in_passes(bench, appending, plan);
    }

    const std::uint32_t blocks = EB_TRY(file.prepare());
    plan.most = std::min(plan.most, blocks);
    EB_TRY(file.open(reads ? Access::read : Access::update));
    if (reads || modifies) bench.probe().note("cache", file->cache());
    if (reads) {
        plan.limits.pass_ms /= 2;  // Reading has no rare stall to wait for.
        Reading reading(file, blocks, is_random);
        EB_TRY(measure_in_passes(bench, reading, plan));
    } else {
        Overwriting overwriting(file, blocks, modifies);
        EB_TRY(measure_in_passes(bench, overwriting, plan));
    }
    bench.add_counter("file_bytes", blocks * block_bytes);
    return {};
}

}  // namespace espbench::suites
