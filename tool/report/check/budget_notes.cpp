#include "report/check/budget_notes.hpp"

#include <cmath>

#include <fmt/core.h>

#include "results/words.hpp"
#include "support/sorting.hpp"

namespace espbench::report::verdicts {
namespace {

std::string interval_in_words(double seconds) {
    if (std::fmod(seconds, 3600) == 0) return fmt::format("{:g} h", seconds / 3600);
    if (std::fmod(seconds, 60) == 0) return fmt::format("{:g} min", seconds / 60);
    return fmt::format("{:g} s", seconds);
}

std::string current_in_words(const advice::Premise& current, std::string_view when,
                             bool with_basis) {
    const double ma = current.figure.value;
    return fmt::format("{} {} {}{}", rounded(ma < 0.1 ? ma * 1000 : ma, 3), ma < 0.1 ? "uA" : "mA",
                       when, with_basis ? " (" + current.basis + ')' : "");
}

}  // namespace

const Charge* any_charge(const Verdict& verdict) {
    for (const ChipVerdict& chip : verdict.chips) {
        if (chip.costs.charge) return &*chip.costs.charge;
    }
    return nullptr;
}

const Download* any_download(const Verdict& verdict) {
    for (const ChipVerdict& chip : verdict.chips) {
        if (chip.costs.download) return &*chip.costs.download;
    }
    return nullptr;
}

std::string battery_title(const Charge& charge) {
    return fmt::format("{}, with a report every {}",
                       charge.battery_mah ? fmt::format("Days on {:.10g} mAh", *charge.battery_mah)
                                          : "Charge for a day",
                       interval_in_words(charge.interval_s));
}

std::string update_title(const Download& download) {
    return "An update of " + results::bytes_in_words(download.bytes);
}

std::string breakdown_of(const ChipVerdict& chip) {
    if (!chip.costs.charge || !chip.costs.charge->best) return "";
    Charge::Way way = *chip.costs.charge->best;
    sort_by(way.parts, [](const Charge::Part& part) { return -part.mah_per_day; });
    std::vector<std::string> shares;
    for (const auto& [name, mah] : way.parts) {
        const double percent = 100 * mah / way.mah_per_day.value;
        if (percent >= 0.5) {
            shares.push_back(fmt::format("{} {:.0f} %", name, percent));
        } else if (percent > 0) {
            shares.push_back(name + " <1 %");
        }
    }
    return joined(shares, ", ");
}

std::string currents_of(const ChipVerdict& chip) {
    if (!chip.costs.charge) return "";
    const Charge& charge = *chip.costs.charge;
    const bool is_mixed = charge.active_ma.basis != charge.sleep_ma.basis ||
                          charge.idle_ma.basis != charge.sleep_ma.basis;
    const std::string idle = charge.idle_mode.empty() ? "idle" : "in " + charge.idle_mode;
    return joined({current_in_words(charge.active_ma, "awake", is_mixed),
                   current_in_words(charge.idle_ma, idle, is_mixed),
                   current_in_words(charge.sleep_ma, "asleep", true)},
                  ", ");
}

std::string link_of(const ChipVerdict& chip) {
    if (!chip.costs.download || !chip.costs.download->time) return "";
    const Download& download = *chip.costs.download;
    const std::string text = fmt::format(
        "{} Mbit/s ({}), with {} ms for a round trip.",
        rounded(download.link_bits_per_s.figure.value / 1e6, 4),
        download.link_bits_per_s.basis == "given" ? "given" : "assumed: Espressif's for Wi-Fi",
        rounded(1000 * download.round_trip_s, 4));
    if (!chip.costs.download->time->is_window_full) return text;
    const double mbit = 8e-6 * static_cast<double>(download.window) / download.round_trip_s;
    return fmt::format("{} TCP's window of {} bytes allows only {} Mbit/s.", text, download.window,
                       rounded(mbit, 2));
}

std::string flash_of(const ChipVerdict& chip) {
    if (!chip.costs.download || !chip.costs.download->time) return "";
    const auto& [sector, page] = chip.costs.download->flash;
    if (sector.basis == "published" && page.basis == "published") return "";
    return fmt::format("{} to erase a sector ({}), and {} to program a page ({}).",
                       results::cost_in_words(sector.figure.value, Unit::ns), sector.basis,
                       results::cost_in_words(page.figure.value, Unit::ns), page.basis);
}

std::string battery_caveat(const Charge& charge) {
    return fmt::format(
        "Joining takes {} s ({}). {}", rounded(charge.association_s.figure.value, 3),
        charge.association_s.basis,
        charge.sleep_ma.basis == "given"
            ? "The battery's self-discharge is not counted."
            : "A datasheet's sleep current leaves out your board's regulator and the battery's "
              "self-discharge, which often take more. --sleep-ma can count them.");
}

}  // namespace espbench::report::verdicts
