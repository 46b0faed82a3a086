// NVS, and the chip's flash with nothing above it.
#include <algorithm>
#include <array>

#include "core/random_word.hpp"
#include "storage/media.hpp"
#include "suites/storage/content.hpp"
#include "suites/storage/families.hpp"
#include "suites/storage/passes.hpp"

namespace espbench::suites {
namespace {

// Its operation gets the number of its turn.
class Turns final : public Workload {
public:
    explicit Turns(FunctionRef<Result<double>(std::uint32_t)> operation) : operation_(operation) {}
    Result<double> operate() override { return operation_(turns_++); }

private:
    FunctionRef<Result<double>(std::uint32_t)> operation_;
    std::uint32_t turns_ = 0;
};

Status measure_turns(Bench& bench, FunctionRef<Result<double>(std::uint32_t)> operation) {
    // Enough for NVS to fill and reclaim several pages.
    constexpr std::uint32_t kMostInAPass = 256;
    const PassLimits limits = limits_of("", bench.samples_asked());
    const auto fitting = static_cast<std::uint32_t>(limits.pass_bytes / bench.bytes());
    Turns turns(operation);
    return measure_in_passes(bench, turns, {limits, std::min(fitting, kMostInAPass)});
}

// Every value is new, since NVS does not write one that is unchanged.
Status measure_nvs(Bench& bench, bool puts) {
    constexpr std::uint32_t kKeys = 4;
    const auto store = EB_TRY(port::open_empty_nvs());
    const Buffer value = EB_TRY(bench.buffer(bench.bytes()));
    const auto key_of = [](std::uint32_t turn) { return Text<8>("key", turn % kKeys); };
    const auto put = [&](std::uint32_t turn) {
        const Text<8> key = key_of(turn);
        fill_with_content(value, 0, turn + 1);
        return timed([&] { return store->put(key.c_str(), value); });
    };
    const auto get = [&](std::uint32_t turn) -> Result<double> {
        const Text<8> key = key_of(turn);
        std::ranges::fill(value, 0);
        const double time = EB_TRY(timed([&] { return store->get(key.c_str(), value); }));
        EB_TRY(check_content(bench, value, 0, turn + 1));
        return time;
    };
    for (std::uint32_t turn = 0; turn < kKeys; ++turn) EB_TRY(put(turn));
    return measure_turns(bench, [&](std::uint32_t turn) -> Result<double> {
        if (!puts) return get(turn % kKeys);
        const double time = EB_TRY(put(kKeys + turn));
        EB_TRY(get(kKeys + turn));
        return time;
    });
}

Status measure_flash(Bench& bench, std::string_view action) {
    constexpr std::uint32_t kSectorsRead = 8;
    Flash& flash = *EB_TRY(port::scratch_flash());
    const Buffer sector = EB_TRY(bench.buffer(kSectorBytes));
    const std::uint32_t edition = EB_TRY(random_word());
    const auto write = [&](std::uint32_t offset) -> Result<double> {
        EB_TRY(flash.erase(offset, kSectorBytes));
        fill_with_content(sector, offset, edition);
        return timed([&] { return flash.program(offset, sector); });
    };
    const auto read = [&](std::uint32_t offset) -> Result<double> {
        std::ranges::fill(sector, 0);
        const double time = EB_TRY(timed([&] { return flash.read(offset, sector); }));
        EB_TRY(check_content(bench, sector, offset, edition));
        return time;
    };
    if (action == "read") {
        for (std::uint32_t i = 0; i < kSectorsRead; ++i) EB_TRY(write(i * kSectorBytes));
        return measure_turns(
            bench, [&](std::uint32_t turn) { return read(turn % kSectorsRead * kSectorBytes); });
    }
    // A sector that is blank already may erase sooner, so erasing starts from a written one too.
    return measure_turns(bench, [&](std::uint32_t turn) -> Result<double> {
        const std::uint32_t offset = turn % (flash.size() / kSectorBytes) * kSectorBytes;
        const double writing = EB_TRY(write(offset));
        EB_TRY(read(offset));
        if (action == "write") return writing;
        const double erasing = EB_TRY(timed([&] { return flash.erase(offset, kSectorBytes); }));
        EB_TRY(flash.read(offset, sector));
        EB_TRY(require(std::ranges::count(sector, 0xff) == kSectorBytes, kChecking,
                       "the sector is not blank"));
        return erasing;
    });
}

}  // namespace

void chip_storage_cases(Catalog& catalog) {
    catalog.set_needs(port::scratch_flash() ? Needs::medium : Needs::nothing);
    for (const std::string_view action : {"put", "get"}) {
        catalog.add_sizes(CaseId("storage.nvs.", action),
                          {.role = Role::storage, .protocol = "nvs", .action = action},
                          std::to_array<std::uint32_t>({32, 1024}), Effort::on_request,
                          [&](Bench& bench) { return measure_nvs(bench, action == "put"); });
    }
    for (const std::string_view action : {"erase", "write", "read"}) {
        catalog.add_sizes(CaseId("storage.flash.", action),
                          {.role = Role::storage, .protocol = "flash", .action = action},
                          std::array{kSectorBytes}, Effort::on_request,
                          [&](Bench& bench) { return measure_flash(bench, action); });
    }
}

}  // namespace espbench::suites
