#include "suites/wifi/wake.hpp"

#include <algorithm>
#include <cstring>
#include <ctime>
#include <type_traits>

#include "core/access_settings.hpp"
#include "core/frame.hpp"
#include "suites/lab/lab.hpp"
#include "suites/wifi/wake_cycle.hpp"
#include "suites/wifi/words.hpp"

namespace espbench::suites::wifi {
namespace {

// Short, because the sleep's timer is an RC oscillator, whose error would count as boot time.
constexpr std::uint32_t kSleepMs = 200;
constexpr std::uint32_t kUsualCycles = 5;
// The tool hears nothing while the cycles run, and does not wait for ever.
constexpr std::uint32_t kMostSamples = 11;
// Rows that nobody came for do not pass for those of a later run.
constexpr std::time_t kShelfLifeS = 600;

struct Series {
    std::array<WakeCycle, 1 + kMostSamples> cycles;  // The first is the row's `first`.
    std::uint32_t count;
    std::uint32_t dropped;
    Error error;  // Its texts are static, and the program that wakes is the one that slept.
    bool is_waiting;
};

// All zeros means that nothing is going on.
struct Campaign {
    bool is_running;
    std::uint32_t cycles_wanted;
    std::uint32_t drops_in_a_row;
    std::uint32_t request;  // What was asked for, as a fingerprint.
    std::time_t finished;
    std::array<Series, 2> series;  // Full handshakes, then resumed ones.
    LoggerMemory memory;
};
static_assert(std::is_trivially_copyable_v<Campaign> &&
              sizeof(Campaign) <= DeepSleep::kRetainedSize);

Result<Owned<Campaign>> recall(DeepSleep& sleep) {
    auto campaign = EB_TRY(make_owned<Campaign>());
    std::memcpy(campaign.get(), sleep.retained().data(), sizeof(Campaign));
    return campaign;
}

void retain(const Campaign& campaign, DeepSleep& sleep) {
    std::memcpy(sleep.retained().data(), &campaign, sizeof(Campaign));
}

Error fall_asleep(const Campaign& campaign, Station& station, DeepSleep& sleep) {
    retain(campaign, sleep);
    station.leave();
    return sleep.sleep(kSleepMs);
}

Result<std::uint32_t> fingerprint(const Bench& bench) {
    std::uint32_t print = bench.samples_asked();
    for (const char* name : {setting::kSsid, setting::kWifiMode})
        print = 31 * print + crc32(text_of(EB_TRY(settings::get(name))));
    return print;
}

Status begin(Bench& bench, Station& station, DeepSleep& sleep, Campaign& campaign) {
    // First, since the tool allows no sleep to a board that has not joined.
    EB_TRY(station.join([&] { return bench.keep_alive(); }));
    if (EB_TRY(settings::get(setting::kMaySleep)).size() == 0)
        return unsupported(
            "deep sleep forgets the rows so far: export them, then type 'wifi wake'");
    const Lab lab = EB_TRY(Lab::find(bench));
    const std::string_view host = lab.host();
    EB_TRY(require(host.size() < campaign.memory.server_name.size(), "planning the cycles",
                   "the lab's name is too long"));
    std::memset(static_cast<void*>(&campaign), 0, sizeof campaign);
    campaign.is_running = true;
    campaign.request = EB_TRY(fingerprint(bench));
    const std::uint32_t asked = bench.samples_asked();
    campaign.cycles_wanted = 1 + (asked == 0 ? kUsualCycles : std::min(asked, kMostSamples));
    campaign.memory.server = lab.endpoint(LabService::https);
    std::ranges::copy(host, campaign.memory.server_name.begin());
    // The first cycle, which is no sample, stores the key anew.
    station.leave();
    EB_TRY(station.radio().erase_stored_key());
    EB_TRY(settings::keep_overrides_through_sleep());
    return fall_asleep(campaign, station, sleep);
}

Status report(Bench& bench, const Series& series) {
    if (series.error.cause != nullptr) return series.error;
    const WakeCycle& latest = series.cycles[series.count - 1];
    note_link(bench.probe(), latest.rssi_dbm, latest.channel, false);
    bench.probe().note("mode", name_of(latest.mode));
    bench.probe().note("version", "TLS 1.2");
    EB_TRY(bench.replay(series.count - 1, [&](std::size_t index) {
        double total = 0;
        for (std::size_t phase = 0; phase < kWakePhases.size(); ++phase) {
            const double time = series.cycles[index].phases_ns[phase];
            bench.probe().add_phase(kWakePhases[phase], time);
            total += time;
        }
        return total;
    }));
    bench.add_counter(kDropped, series.dropped);
    return {};
}

Status measure(Bench& bench, Station& station, DeepSleep& sleep, bool resumes) {
    const auto campaign = EB_TRY(recall(sleep));
    Series& series = campaign->series[resumes ? 1 : 0];
    const std::uint32_t request = EB_TRY(fingerprint(bench));
    if (!series.is_waiting || campaign->request != request ||
        std::time(nullptr) - campaign->finished > kShelfLifeS)
        return begin(bench, station, sleep, *campaign);
    series.is_waiting = false;
    retain(*campaign, sleep);
    return report(bench, series);
}

// The credentials worked when the cycles began, so only a plain refusal is taken for one.
bool was_bad_luck(Station& station) {
    static_cast<void>(station.check_connection());
    const std::optional<Setback> setback = station.setback();
    return setback && setback != Setback::refused && setback != Setback::security_not_offered;
}

// The overrides go last, since they show that there is something to wipe.
Status wipe_secrets(Station& station) {
    station.leave();
    EB_TRY(station.radio().erase_stored_key());
    return settings::wipe_kept_overrides();
}

void run_next_cycle(Campaign& campaign, Station& station, DeepSleep& sleep) {
    auto& [full, resumed] = campaign.series;
    const bool resumes = full.count == campaign.cycles_wanted;
    Series& series = resumes ? resumed : full;
    const Result<WakeCycle> cycle = run_wake_cycle(station, sleep, campaign.memory, resumes);
    if (cycle) {
        series.cycles[series.count++] = *cycle;
        campaign.drops_in_a_row = 0;
        if (resumed.count < campaign.cycles_wanted) return;
    } else if (was_bad_luck(station) && ++campaign.drops_in_a_row <= kMostDropsInARow) {
        ++series.dropped;
        return;
    } else {
        // Resumption has nothing to go on if a full cycle fails.
        series.error = resumed.error = cycle.error();
    }
    if (const Status wiped = wipe_secrets(station); !wiped)
        full.error = resumed.error = wiped.error();
    campaign.is_running = false;
    campaign.finished = std::time(nullptr);
    campaign.memory = {};
    full.is_waiting = resumed.is_waiting = true;
}

}  // namespace

void wake_cases(Catalog& catalog, const Result<Station*>& station,
                const Result<DeepSleep*>& sleep) {
    catalog.set_needs(station && sleep ? Needs::radio | Needs::lab | Needs::restart : Needs::radio);
    for (const bool resumes : {false, true}) {
        const char* mode = resumes ? "resumed" : "full";
        catalog.add(CaseId("wifi.wake.", mode), {.role = Role::wake, .mode = mode}, Effort::heavy,
                    [&](Bench& bench) -> Status {
                        Station& own = *EB_TRY(station);
                        return measure(bench, own, *EB_TRY(sleep), resumes);
                    });
    }
}

bool continue_waking(Station& station, DeepSleep& sleep) {
    const auto recalled = recall(sleep);
    if (!recalled) return false;
    Campaign& campaign = **recalled;
    if (campaign.is_running) {
        run_next_cycle(campaign, station, sleep);
        // After the last one too, so that the console starts as it always does.
        static_cast<void>(fall_asleep(campaign, station, sleep));
    } else if (settings::are_overrides_kept()) {
        // A reset or a loss of power has cut the cycles short.
        static_cast<void>(wipe_secrets(station));
    }
    return std::ranges::any_of(campaign.series, &Series::is_waiting);
}

}  // namespace espbench::suites::wifi
