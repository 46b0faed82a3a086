#include "advice/check/charge.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "advice/check/datasheets.hpp"
#include "results/cases.hpp"

namespace espbench::advice {
namespace {

constexpr double kHoursInADay = 24;

// A stretch of one report.
struct Stretch {
    const char* name;
    Bounded seconds;
    Bounded ma;
};

Premise time_to_join(const Usage& usage, const results::Chip& chip,
                     const results::ResultFile* board) {
    if (usage.association_s) return given_figure(*usage.association_s);
    if (board == nullptr) return datasheet_figure("join_s", chip);
    for (const results::Row& row : board->rows) {
        if (row.traits.fits(results::cases::associating("")) && row.median && row.unit == Unit::ns)
            return {scaled_by(stated_cost(row), 1e-9), std::string(name_of(board->run.evidence))};
    }
    return datasheet_figure("join_s", chip);
}

// The lowest that the build allows: its figure's name, and its own.
std::pair<const char*, const char*> idle_mode_of(const sdk::Project& project) {
    if (project.value("PM_ENABLE") != "y") return {"modem_sleep_ma", "modem sleep"};
    if (project.value("FREERTOS_USE_TICKLESS_IDLE") == "y")
        return {"light_sleep_ma", "automatic light sleep"};
    return {"slow_clock_ma", "modem sleep with a slowed clock"};
}

Charge premises_of_charge(const Usage& usage, const sdk::Project& project,
                          const results::ResultFile* board) {
    const auto current = [&](const std::optional<double>& given, const char* name) {
        return given ? given_figure(*given) : datasheet_figure(name, project.chip());
    };
    const auto [idle_figure, idle_mode] = idle_mode_of(project);
    return {.interval_s = usage.interval_s.value_or(0),
            .battery_mah = usage.battery_mah,
            .association_s = time_to_join(usage, project.chip(), board),
            .active_ma = current(usage.active_ma, "awake_ma"),
            .idle_ma = current(usage.idle_ma, idle_figure),
            .sleep_ma = current(usage.sleep_ma, "deep_sleep_ma"),
            .idle_mode = usage.idle_ma ? "" : idle_mode};
}

// One report after another, and what they add up to.
class ReportCycle {
public:
    ReportCycle(const Charge& premises, const Usage& usage, const sdk::Project& project)
        : premises_(premises),
          active_ma_(premises.active_ma.figure),
          computing_ma_(active_ma_),
          round_trip_s_(results::within(usage.round_trip_s(), 0)) {
        // The user's own current, or time to join, is from the moment of waking.
        if (usage.active_ma) return;
        const Bounded radio_off_ma = datasheet_figure("modem_sleep_ma", project.chip()).figure;
        computing_ma_.low = radio_off_ma.low;  // The radio may doze meanwhile.
        if (usage.association_s) return;
        const bool is_quick = project.value("BOOTLOADER_SKIP_VALIDATE_IN_DEEP_SLEEP") == "y";
        boot_.seconds =
            datasheet_figure(is_quick ? "quick_boot_s" : "boot_s", project.chip()).figure;
        boot_.ma = radio_off_ma;
    }

    // TCP takes one more round trip than TLS does.
    [[nodiscard]] std::vector<Stretch> after_sleep(const Bounded& computing_ns,
                                                   double tls_round_trips) const {
        return {boot_,
                {"joining", premises_.association_s.figure, active_ma_},
                {"handshake", scaled_by(computing_ns, 1e-9), computing_ma_},
                {"handshake", scaled_by(round_trip_s_, 1 + tls_round_trips), active_ma_},
                {"report", round_trip_s_, active_ma_}};
    }

    [[nodiscard]] std::optional<Charge::Way> sleeping(const char* name,
                                                      const std::vector<Stretch>& awake) const {
        if (seconds_of(awake, &Bounded::value) > premises_.interval_s) return std::nullopt;
        return way_of(name, awake, {"sleep", {}, premises_.sleep_ma.figure});
    }

    [[nodiscard]] Charge::Way staying_connected() const {
        return way_of("kept", {{"report", round_trip_s_, active_ma_}},
                      {"idle", {}, premises_.idle_ma.figure});
    }

    // The interval whose charge is the same either way.
    [[nodiscard]] std::optional<double> break_even_s(const std::vector<Stretch>& awake) const {
        const double idle_ma = premises_.idle_ma.figure.value;
        const double sleep_ma = premises_.sleep_ma.figure.value;
        if (idle_ma <= sleep_ma) return std::nullopt;
        double excess = -round_trip_s_.value * (active_ma_.value - idle_ma);
        for (const Stretch& each : awake) excess += each.seconds.value * (each.ma.value - sleep_ma);
        return excess / (idle_ma - sleep_ma);
    }

private:
    using End = double Bounded::*;

    static double seconds_of(const std::vector<Stretch>& awake, End end) {
        double seconds = 0;
        for (const Stretch& each : awake) seconds += each.seconds.*end;
        return seconds;
    }

    // With every time and current at that end of its range.
    [[nodiscard]] std::vector<Charge::Part> parts_at(End end, const std::vector<Stretch>& awake,
                                                     const Stretch& rest) const {
        const double awake_s = seconds_of(awake, end);
        const double cycle_s = std::max(awake_s, premises_.interval_s);
        std::vector<Charge::Part> parts;
        const auto add = [&](const Stretch& each, double seconds) {
            if (parts.empty() || parts.back().name != each.name) parts.push_back({each.name});
            parts.back().mah_per_day += kHoursInADay * seconds / cycle_s * each.ma.*end;
        };
        for (const Stretch& each : awake) add(each, each.seconds.*end);
        add(rest, cycle_s - awake_s);
        return parts;
    }

    [[nodiscard]] Charge::Way way_of(const char* name, const std::vector<Stretch>& awake,
                                     const Stretch& rest) const {
        Charge::Way way{.name = name, .parts = parts_at(&Bounded::value, awake, rest)};
        Bounded& daily = way.mah_per_day;
        for (const End end : {&Bounded::value, &Bounded::low, &Bounded::high}) {
            for (const Charge::Part& part : parts_at(end, awake, rest))
                daily.*end += part.mah_per_day;
        }
        // A longer stretch at a low current lowers the mean of a device that hardly sleeps.
        daily.low = std::min(daily.low, daily.value);
        daily.high = std::max(daily.high, daily.value);
        if (const auto& mah = premises_.battery_mah)
            way.days = Bounded{*mah / daily.value, *mah / daily.high, *mah / daily.low};
        return way;
    }

    const Charge& premises_;
    Bounded active_ma_;
    Bounded computing_ma_;
    Bounded round_trip_s_;
    Stretch boot_{"boot", {}, {}};
};

Charge::Way cheapest_usable_way(const Charge& charge) {
    Charge::Way best = charge.kept_connection;
    for (const auto& way : {charge.new_connections, charge.resumed_connections}) {
        if (way && way->is_usable && way->mah_per_day.value < best.mah_per_day.value) best = *way;
    }
    return best;
}

}  // namespace

Reasons add_charge(Costs& costs, const Usage& usage, const sdk::Project& project,
                   const results::ResultFile* board) {
    costs.charge.reset();
    if (!usage.interval_s) return {};
    const results::Chip& chip = project.chip();
    if (!chip.has_wifi && !(usage.active_ma && usage.idle_ma && usage.sleep_ma)) {
        return {{Reason::Weight::unknown, "battery",
                 "The charge is unknown: this chip has no Wi-Fi, so it depends on your board's "
                 "radio.",
                 "Give --active-ma, --idle-ma, --sleep-ma and --association."}};
    }

    Charge charge = premises_of_charge(usage, project, board);
    const ReportCycle cycle(charge, usage, project);
    charge.kept_connection = cycle.staying_connected();
    const Handshake handshake = costs.handshake.value_or(Handshake());
    const bool has_tickets = project.value("ESP_TLS_CLIENT_SESSION_TICKETS") == "y";
    if (const auto& full = costs.times.full) {
        const auto awake = cycle.after_sleep(*full, handshake.round_trips);
        charge.new_connections = cycle.sleeping("new", awake);
        charge.sleeping_wins_from_s = cycle.break_even_s(awake);
    }
    if (const auto& resumed = costs.times.resumed) {
        const auto awake =
            cycle.after_sleep(*resumed, handshake.is_tls13 ? handshake.round_trips : 1);
        charge.resumed_connections = cycle.sleeping("resumed", awake);
        if (has_tickets) charge.sleeping_wins_from_s = cycle.break_even_s(awake);
    }
    if (charge.resumed_connections) charge.resumed_connections->is_usable = has_tickets;
    if (costs.times.full) charge.best = cheapest_usable_way(charge);

    Reasons reasons;
    if (!charge.best) {
        reasons.push_back({Reason::Weight::unknown, "battery",
                           "The charge is unknown, since the handshake's time is."});
    }
    if (!chip.has_wifi && charge.association_s.basis == "published") {
        reasons.push_back(
            {Reason::Weight::warning, "battery",
             fmt::format("This chip has no Wi-Fi, and {:g} s to join is Wi-Fi's time.",
                         charge.association_s.figure.value),
             "Give your own with --association."});
    }
    costs.charge = std::move(charge);
    return reasons;
}

}  // namespace espbench::advice
