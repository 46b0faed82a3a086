// A verdict for scripts. docs/formats.md gives its members.
#include "results/json.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "advice/check/choice.hpp"
#include "report/advice.hpp"
#include "report/check/phrases.hpp"
#include "support/figures.hpp"

namespace espbench::report::verdicts {
namespace {

using results::Json;

template <class Known>
Json or_unknown(const std::optional<Known>& figure, Json (*convert)(const Known&)) {
    return figure ? convert(*figure) : Json(kUnknown);
}

Json number_json(const double& figure) {
    return to_significant_digits(figure, 4);
}

Json time_json(const Bounded& time) {
    Json json{{"ns", std::llround(time.value)}};
    if (time.low != time.high) json["range"] = {std::llround(time.low), std::llround(time.high)};
    return json;
}

Json figure_json(const Bounded& figure) {
    Json json{{"value", number_json(figure.value)}};
    if (figure.low != figure.high)
        json["range"] = {number_json(figure.low), number_json(figure.high)};
    return json;
}

Json premise_json(const advice::Premise& premise) {
    if (premise.basis.empty()) return kUnknown;
    Json json = figure_json(premise.figure);
    json["basis"] = premise.basis;
    return json;
}

const char* trust_name(advice::Trust trust) {
    return trust == advice::Trust::pem ? "pem" : "bundle";
}

Json times_json(const advice::Times& times) {
    Json json{{"evidence", name_of(times.evidence)},
              {"validation", or_unknown(times.validation, time_json)},
              {"full", or_unknown(times.full, time_json)},
              {"resumed", or_unknown(times.resumed, time_json)},
              {"longest_step", or_unknown(times.longest_step, time_json)}};
    if (times.longest_step) json["longest_step"]["name"] = times.longest_step_name;
    if (!times.why_unknown.empty()) json["why_unknown"] = times.why_unknown;
    if (!times.why_not_resumed.empty()) json["why_not_resumed"] = times.why_not_resumed;
    return json;
}

Json heap_json(const advice::HeapNeed& heap) {
    return {{"evidence", "emulated"},
            {"peak", heap.peak},
            {"largest", heap.largest},
            {"network", heap.network},
            {"open", heap.open},
            {"reading", heap.reading},
            {"largest_reading", heap.largest_reading},
            {"external", heap.external}};
}

Json changes_json(const std::vector<Improvement>& changes) {
    Json list = Json::array();
    for (const Improvement& change : changes) {
        list.push_back({{"topic", change.topic},
                        {"title", change.title},
                        {"lines", change.lines},
                        {"step", change.step},
                        {"price", change.price},
                        {"saved_ns", std::llround(change.saved_ns)},
                        {"saved_bytes", std::llround(change.saved_bytes)},
                        {"needs_the_others", change.needs_the_others}});
    }
    return list;
}

Json way_json(const Charge::Way& way) {
    Json json{{"usable", way.is_usable}, {"mah_per_day", figure_json(way.mah_per_day)}};
    if (way.days) json["days"] = figure_json(*way.days);
    for (const auto& [name, mah] : way.parts) json["parts"][name] = number_json(mah);
    json["dominant"] = way.greatest_part().name;
    return json;
}

Json daily_json(const Charge::Way& way) {
    return number_json(way.mah_per_day.value);
}

Json charge_json(const Charge& charge) {
    Json json{{"evidence", "estimated"},
              {"new_mah_per_day", or_unknown(charge.new_connections, daily_json)},
              {"resumed_mah_per_day", or_unknown(charge.resumed_connections, daily_json)},
              {"kept_mah_per_day", daily_json(charge.kept_connection)},
              {"sleeping_wins_from_s", or_unknown(charge.sleeping_wins_from_s, number_json)},
              {"association_s", charge.association_s.figure.value},
              {"association_basis", charge.association_s.basis},
              {"interval_s", charge.interval_s},
              {"active_ma", premise_json(charge.active_ma)},
              {"idle_ma", premise_json(charge.idle_ma)},
              {"sleep_ma", premise_json(charge.sleep_ma)},
              {"new", or_unknown(charge.new_connections, way_json)},
              {"resumed", or_unknown(charge.resumed_connections, way_json)},
              {"kept", way_json(charge.kept_connection)},
              {"best", charge.best ? charge.best->name : kUnknown}};
    if (!charge.battery_mah) return json;
    json["battery_mah"] = *charge.battery_mah;
    json["days"] = charge.best ? or_unknown(charge.best->days, figure_json) : Json(kUnknown);
    return json;
}

Json download_json(const Download& download) {
    Json json{{"evidence", "estimated"},
              {"bytes", download.bytes},
              {"link_bits_per_s", premise_json(download.link_bits_per_s)},
              {"round_trip_s", download.round_trip_s},
              {"window", download.window},
              {"heap", download.heap ? Json(*download.heap) : Json(kUnknown)},
              {"time", kUnknown},
              {"limit", kUnknown},
              {"changes", changes_json(download.changes)}};
    if (download.time_with_changes)
        json["time_with_changes"] = time_json(*download.time_with_changes);
    if (download.mah) json["mah"] = figure_json(*download.mah);
    if (!download.time) return json;
    const Download::Time& time = *download.time;
    json["time"] = time_json(time.whole);
    json["limit"] = word_for(time.limit);
    json["parts"] = {{"handshake", time_json(time.handshake)},
                     {"link", time_json(time.link)},
                     {"cipher", time_json(time.cipher)},
                     {"flash", time_json(time.flash)}};
    json["parts"]["link"]["window_full"] = time.is_window_full;
    json["parts"]["flash"]["worst_ns"] = std::llround(time.worst_flash);
    json["parts"]["flash"]["sector_ns"] = premise_json(download.flash.sector);
    json["parts"]["flash"]["page_ns"] = premise_json(download.flash.page);
    json["overlap_ns"] = std::llround(time.overlap);
    return json;
}

Json costs_json(const Costs& costs) {
    Json json{{"times", times_json(costs.times)},
              {"handshake", handshake_of(costs)},
              {"heap", or_unknown(costs.heap, heap_json)}};
    if (costs.charge) json["charge"] = charge_json(*costs.charge);
    if (costs.download) json["download"] = download_json(*costs.download);
    return json;
}

Json advice_json(const advice::Advice& advice) {
    Json json{
        {"fixes", advice.fixes}, {"changes", changes_json(advice.changes)}, {"kept", advice.kept}};
    if (advice.with_fragment) json["with_fragment"] = costs_json(*advice.with_fragment);
    if (advice.with_all) json["with_all"] = costs_json(*advice.with_all);
    return json;
}

Json chip_json(const ChipVerdict& chip) {
    Json json{{"chip", chip.setup.chip->name},    {"verdict", word_for(chip.answer)},
              {"cpu_mhz", chip.setup.cpu_mhz},    {"optimization", chip.setup.optimization},
              {"accelerators", chip.setup.units}, {"reasons", Json::array()}};
    for (const auto& [weight, topic, text, fix] : chip.reasons) {
        json["reasons"].push_back({{"status", word_for(weight)}, {"topic", topic}, {"text", text}});
        if (!fix.empty()) json["reasons"].back()["fix"] = fix;
    }
    json.update(costs_json(chip.costs));
    json["trust"] = chip.trust ? trust_name(*chip.trust) : kUnknown;
    json["trusts"] = Json::object();
    for (const auto& [trust, answer, costs] : chip.trusts) {
        Json& each = json["trusts"][trust_name(trust)];
        each["verdict"] = word_for(answer);
        each.update(costs_json(costs));
    }
    json["mended"] = chip.is_mended;
    json["advice"] = advice_json(chip.advice);
    return json;
}

Json choice_json(const std::optional<advice::Choice>& choice) {
    if (!choice) return nullptr;
    return {{"chip", choice->chip.empty() ? kUnknown : choice->chip},
            {"by", choice->by.empty() ? kUnknown : choice->by},
            {"rivals", choice->rivals},
            {"needs_fixes", choice->needs_fixes},
            {"why", choice->why}};
}

Json verdict_json(const Verdict& verdict) {
    const auto hungriest = std::ranges::max_element(verdict.chips, {}, [](const ChipVerdict& chip) {
        return chip.costs.heap ? chip.costs.heap->peak : 0;
    });
    Json json{{"format", "espbench-check"},
              {"version", 1},
              {"verdict", word_for(verdict.answer())},
              {"chain", verdict.chain},
              {"handshake", handshake_of(verdict.chips.front().costs)},
              {"heap", or_unknown(hungriest->costs.heap, heap_json)},
              {"sdk", verdict.sdk},
              {"unasked", verdict.unasked},
              {"choice", choice_json(advice::choose(verdict))},
              {"chips", Json::array()}};
    for (const ChipVerdict& chip : verdict.chips) json["chips"].push_back(chip_json(chip));
    return json;
}

}  // namespace
}  // namespace espbench::report::verdicts

namespace espbench::report {

std::string as_json(const advice::Verdict& verdict) {
    constexpr auto kOnBadText = results::Json::error_handler_t::replace;
    return verdicts::verdict_json(verdict).dump(2, ' ', false, kOnBadText) + '\n';
}

}  // namespace espbench::report
