// The few figures that say what a chip sustains, and the choice of chip that follows from them.
#include <algorithm>

#include <fmt/format.h>

#include "advice/findings/rules.hpp"
#include "advice/findings/storage/storage.hpp"
#include "results/chips.hpp"
#include "results/words.hpp"
#include "support/groups.hpp"
#include "support/sorting.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings {
namespace {

using results::Cell;
using results::Row;

enum class Shown : std::uint8_t { cost, throughput, per_second, computing, waiting, heap };

struct Headline {
    const char* label;
    Traits row;
    Shown shown = Shown::cost;
    const char* purpose = nullptr;  // If a chip may be chosen by it, for what.
};

// Each line has the first of its alternatives that the most runs have.
std::vector<std::vector<Headline>> headlines() {
    const Traits rsa = cases::handshake("tls12", "rsa2048", "full");
    const auto hashing = [](std::uint32_t bytes) {
        return Traits{.role = Role::hash, .algorithm = "sha256", .size = bytes};
    };
    const Traits snmp_agent{Role::request, "snmp", "udp", "", "sha256", "", "", "throughput"};
    const Traits snmp_message{Role::recipe, "snmp", "", "", "sha256", "", "", "aes128"};
    constexpr const char* kEncryption = "bulk encryption";
    return {
        {{"Encrypting 16 KiB, AES-128-GCM", cases::sealing("aes128-gcm", 16384), Shown::throughput,
          kEncryption},
         {"Encrypting 1 KiB, AES-128-GCM", cases::sealing("aes128-gcm", 1024), Shown::throughput,
          kEncryption}},
        {{"Hashing 16 KiB, SHA-256", hashing(16384), Shown::throughput, "hashing"},
         {"Hashing 1 KiB, SHA-256", hashing(1024), Shown::throughput, "hashing"}},
        {{"TLS 1.2 handshake, RSA server", rsa, Shown::cost, "RSA handshakes"}},
        {{"- computing", rsa, Shown::computing}},
        {{"- waiting for the network", rsa, Shown::waiting}},
        {{"TLS 1.2 handshake, ECDSA server", cases::handshake("tls12", "p256", "full"), Shown::cost,
          "ECDSA handshakes"}},
        {{"TLS 1.2 handshake, resumed", cases::handshake("tls12", "rsa2048", "resumed")}},
        {{"TLS 1.3 handshake, RSA server", cases::handshake("tls13", "rsa2048", "full")}},
        {{"HTTPS reading, new connection", cases::posting_a_reading("tls", "new")}},
        {{"HTTPS reading, kept connection", cases::posting_a_reading("tls", "keepalive")}},
        {{"802.1X, PEAP", cases::authenticating("tls12", "peap-mschapv2"), Shown::cost, "802.1X"}},
        {{"SNMPv3 requests a second", snmp_agent, Shown::per_second, "SNMPv3"},
         {"SNMPv3 a second, with no network", snmp_message, Shown::per_second, "SNMPv3"}},
        {{"Peak heap of a handshake", rsa, Shown::heap}},
    };
}

// "346 to 999 ms", since a phone has little room.
std::string span_in_words(std::string low, const std::string& high) {
    const std::size_t unit = low.find(' ');
    if (unit != std::string::npos && high.ends_with(low.substr(unit))) low.erase(unit);
    return low + " to " + high;
}

Cell cost_cell(const Bounded& cost, const Headline& headline, Unit unit) {
    const bool is_rate = unit == Unit::ns && (headline.shown == Shown::throughput ||
                                              headline.shown == Shown::per_second);
    const auto in_words = [&](double value) {
        if (!is_rate) return results::cost_in_words(value, unit);
        return std::string(headline.shown == Shown::per_second
                               ? format_number(1e9 / value).view()
                               : format_rate(value, unit, headline.row.size).view());
    };
    const Bounded shown = is_rate ? Bounded{1 / cost.value, 1 / cost.high, 1 / cost.low} : cost;
    Cell cell{in_words(cost.value), shown.value};
    if (cost.low == cost.high || cost.low <= 0) return cell;
    cell.bounds = {shown.low, shown.high};
    cell.range = span_in_words(in_words(is_rate ? cost.high : cost.low),
                               in_words(is_rate ? cost.low : cost.high));
    return cell;
}

// It has no text if the run has no such figure.
Cell headline_cell(const Headline& headline, const Figures& figures) {
    const Row* row = figures.row(headline.row);
    if (row == nullptr) return {};
    if (headline.shown == Shown::heap) {
        if (!row->heap_peak) return {};
        return {results::bytes_in_words(*row->heap_peak), static_cast<double>(*row->heap_peak)};
    }
    const bool is_a_part = headline.shown == Shown::computing || headline.shown == Shown::waiting;
    const bool needs_a_clock = is_a_part || headline.shown == Shown::per_second;
    if (figures.worth() == Worth::nothing || (needs_a_clock && row->unit != Unit::ns)) return {};
    const auto cost = !is_a_part                         ? row->median
                      : headline.shown == Shown::waiting ? results::waiting_of(*row)
                                                         : results::computing_of(*row);
    if (!(cost > 0.0) || !(row->median > 0.0)) return {};
    // The row's range is that of the whole.
    return cost_cell(is_a_part ? results::within(*cost, 0) : part_of(*row, *cost), headline,
                     row->unit);
}

std::vector<Headline> headlines_of(std::span<const Witness* const> runs) {
    std::vector<Headline> present;
    for (const std::vector<Headline>& alternatives : headlines()) {
        const auto runs_with = [&](const Headline& headline) {
            return std::ranges::count_if(runs, [&](const Witness* run) {
                return !headline_cell(headline, run->figures).text.empty();
            });
        };
        const Headline commonest = std::ranges::max(alternatives, {}, runs_with);
        if (runs_with(commonest) != 0) present.push_back(commonest);
    }
    return present;
}

results::Grid::Line overview_line(const Headline& headline, std::span<const Witness* const> runs) {
    std::vector<Entrant> entrants;
    for (const Witness* run : runs) {
        if (const Row* row = run->figures.row(headline.row))
            entrants.push_back({&run->figures.run(), row});
    }
    const bool is_of_cost = headline.shown <= Shown::per_second;
    const Row* winner = is_of_cost ? winner_of(entrants) : nullptr;
    results::Grid::Line line{{{headline.label}}};
    for (const Witness* run : runs) {
        Cell& cell = line.cells.emplace_back(headline_cell(headline, run->figures));
        if (cell.text.empty()) cell.text = "-";
        cell.is_winner = winner != nullptr && winner == run->figures.row(headline.row);
    }
    return line;
}

struct Candidate {
    const Witness* chip;
    Bounded cost;
};

// The cheapest first.
std::vector<Candidate> candidates(const Headline& headline, std::span<const Witness* const> chips) {
    const bool are_estimates =
        std::ranges::all_of(chips, [](const Witness* chip) { return chip->figures.is_estimate(); });
    std::vector<Candidate> field;
    for (const Witness* chip : chips) {
        const Row* row = chip->figures.row(headline.row);
        if (row == nullptr || !(row->median > 0.0) ||
            results::find_named(row->conditions, "differs"))
            continue;
        const results::Run& run = chip->figures.run();
        field.push_back({chip, are_estimates ? rivalling_cost(*row, run, Rivals::other_chips)
                                             : bounded_cost(*row, run)});
    }
    sort_by(field, [](const Candidate& each) { return each.cost.value; });
    return field;
}

// Those that no other clearly beats, in the report's order.
std::vector<std::string> unbeaten(const std::vector<Candidate>& field,
                                  std::span<const Witness* const> chips) {
    std::vector<std::string> names;
    for (const Witness* chip : chips) {
        const auto own = std::ranges::find(field, chip, &Candidate::chip);
        const auto beats_it = [&](const Candidate& other) {
            return is_clearly_less(other.cost, own->cost);
        };
        if (own != field.end() && std::ranges::none_of(field, beats_it))
            names.push_back(chip->subject);
    }
    return names;
}

Ground ground_between(const Headline& headline, const std::vector<Candidate>& field) {
    Ground ground{headline.shown == Shown::per_second ? "One SNMPv3 request" : headline.label};
    for (const auto& [chip, cost] : field) {
        const Figures& figures = chip->figures;
        ground.bars.push_back(figures.bar(chip->subject, std::vector{headline.row}, Metric::cost));
    }
    ground.rows = {field.front().chip->figures.row(headline.row)->id};
    ground.is_main = true;
    return ground;
}

// A chip that was held below its fastest clock may have lost for that alone.
std::string faster_clocks(std::span<const Witness* const> chips) {
    Groups<std::pair<unsigned, std::vector<std::string>>> by_clock;
    for (const Witness* chip : chips) {
        const results::Run& run = chip->figures.run();
        const results::Chip* known = results::chip_if_known(run.target);
        if (known == nullptr || !run.cpu_mhz) continue;
        const unsigned fastest = std::ranges::max(known->clocks_mhz);
        if (*run.cpu_mhz > 0.95 * fastest) continue;
        auto& [mhz, names] = by_clock[std::to_string(fastest)];
        mhz = fastest;
        names.push_back(chip->subject);
    }
    std::vector<std::string> parts;
    for (const auto& [mhz, names] : by_clock.values())
        parts.push_back(fmt::format("{} can run at {} MHz", listed(names, "and"), mhz));
    return parts.empty() ? "" : fmt::format("Mind the clock: {}.", fmt::join(parts, "; "));
}

struct Preference {
    std::vector<std::string> best;  // None if the figures do not part the chips.
    std::vector<std::string> purposes;
    std::vector<Ground> grounds;
};

std::vector<Preference> preferences(std::span<const Witness* const> chips) {
    Groups<Preference> by_best;
    for (const Headline& headline : headlines_of(chips)) {
        const std::vector<Candidate> field = candidates(headline, chips);
        // A chip with no figure might be the best.
        if (headline.purpose == nullptr || field.size() < chips.size()) continue;
        std::vector<std::string> best = unbeaten(field, chips);
        if (best.size() == field.size()) best.clear();
        Preference& preference = by_best[listed(best, "or")];
        preference.best = best;
        preference.purposes.emplace_back(headline.purpose);
        preference.grounds.push_back(ground_between(headline, field));
    }
    std::vector<Preference> all = std::move(by_best.values());
    sort_by(all, [&](const Preference& each) {
        return each.best.empty() ? chips.size() : each.best.size();
    });
    return all;
}

}  // namespace

results::Grid overview(const std::vector<results::Source>& sources,
                       std::span<const Witness* const> runs) {
    results::Grid grid{{{"", results::Content::name}}, {}};
    for (const results::Source& source : sources)
        grid.headings.push_back({results::column_name(source, sources)});
    for (const Headline& headline : headlines_of(runs))
        grid.lines.push_back(overview_line(headline, runs));
    std::ranges::move(storage::headlines(runs), std::back_inserter(grid.lines));
    return grid;
}

std::vector<Decision> choose_a_chip(std::vector<const Witness*> chips) {
    std::erase_if(chips, [](const Witness* chip) { return !chip->figures.has_times(); });
    const auto is_of_another = [&](const Witness* chip) {
        return chip->figures.run().target != chips.front()->figures.run().target;
    };
    if (std::ranges::none_of(chips, is_of_another)) return {};
    // The weakest evidence is the comparison's.
    const auto evidence_of = [](const Witness* chip) { return chip->figures.run().evidence; };
    const results::Run& weakest = std::ranges::max(chips, {}, evidence_of)->figures.run();
    const Evidence evidence = weakest.evidence;
    std::vector<std::string> names;
    for (const Witness* chip : chips) names.push_back(chip->subject);

    std::vector<Decision> decisions;
    for (auto& [best, purposes, grounds] : preferences(chips)) {
        const std::string advice = fmt::format(
            "For {}, {}.", listed(purposes, "and"),
            best.empty() ? "the chips are too close to call" : "choose " + listed(best, "or"));
        const Finding finding{.advice = phrase(advice),
                              .grounds = std::move(grounds),
                              .evidence = evidence,
                              .origin = listed(names, "and"),
                              .source = weakest.source};
        decisions.push_back({"Chip", {{evidence, advice}}, {"Which chip", {finding}}});
    }
    if (const std::string clocks = faster_clocks(chips); !decisions.empty() && !clocks.empty())
        decisions.back().answer.push_back({evidence, clocks});
    return decisions;
}

}  // namespace espbench::advice::findings
