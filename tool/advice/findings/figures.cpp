#include "advice/findings/figures.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "results/json.hpp"
#include "results/modmult.hpp"
#include "results/storage.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings {
namespace {

using results::Row;

// Three digits would flatter a figure whose bounds are further apart than this.
constexpr double kWideBounds = 1.25;

// The first that the run names, unless it was not measured. No advice for a product may rest on
// modmult's figures.
std::string main_library(const results::ResultFile& file) {
    const auto& libraries = file.run.libraries;
    std::string first_seen;
    for (const Row& row : file.rows) {
        if (row.status != Outcome::ok || !results::is_of_a_crypto_library(row) ||
            row.provider == results::modmult::kProvider)
            continue;
        if (!libraries.empty() && row.provider == libraries.front().first) return row.provider;
        if (first_seen.empty()) first_seen = row.provider;
    }
    return first_seen;
}

bool is_client_on(std::string_view library, std::string_view provider) {
    return library == "mbedtls" && (provider == "esp-tls" || provider == "esp_http_client");
}

}  // namespace

Figures::Figures(const results::ResultFile& file) : file_(&file), library_(main_library(file)) {
    for (const Row& row : file.rows) {
        const bool is_own = row.provider == library_ || !results::is_of_a_crypto_library(row);
        if (row.status != Outcome::skipped && (is_own || is_client_on(library_, row.provider)))
            memory_rows_.push_back(&row);
        if (row.status != Outcome::ok || !is_own) continue;
        if (rows_.empty()) unit_ = row.unit;
        if (row.unit != unit_) continue;
        rows_.push_back(&row);
        if (row.variant.empty()) by_traits_.emplace(row.traits, &row);
    }
}

const Row* Figures::row(const Traits& traits) const {
    const auto found = by_traits_.find(traits);
    return found == by_traits_.end() ? nullptr : found->second;
}

std::optional<Bounded> Figures::figure(const Row& row, Metric metric) const {
    const auto counter = [&](const char* name) {
        return results::find_named(row.counters, name).value_or(0);
    };
    Bounded figure;
    switch (metric) {
        case Metric::cost:
            if (has_costs()) figure = rivalling_cost(row, run(), Rivals::same_chip);
            break;
        case Metric::round_trips: figure = results::within(counter("round_trips"), 0); break;
        case Metric::traffic:
            figure = bounded_size(counter("bytes_sent") + counter("bytes_received"));
            break;
        case Metric::heap:
            figure = bounded_size(static_cast<double>(row.heap_peak.value_or(0)));
            break;
    }
    return figure.value > 0 ? std::optional(figure) : std::nullopt;
}

std::optional<Bounded> Figures::total(const std::vector<Traits>& parts, Metric metric) const {
    Bounded sum;
    for (const Traits& traits : parts) {
        const Row* found = row(traits);
        const auto part = found != nullptr ? figure(*found, metric) : std::nullopt;
        if (!part) return std::nullopt;
        sum = sum + *part;
    }
    return sum;
}

std::string Figures::in_words(double value, Metric metric) const {
    switch (metric) {
        case Metric::cost:
            return std::string(is_estimate() ? kAbout : "") + results::cost_in_words(value, unit_);
        case Metric::round_trips:
            return fmt::format("{:g} round trip{}", value, value == 1 ? "" : "s");
        default: return results::bytes_in_words(value);
    }
}

Bar Figures::bar(std::string label, double value, Metric metric) const {
    return {std::move(label), value, in_words(value, metric)};
}

Bar Figures::rough_bar(std::string label, const Bounded& cost) const {
    Bar bar = this->bar(std::move(label), cost.value, Metric::cost);
    if (is_estimate() || cost.high > kWideBounds * cost.low)
        bar.range = results::range_in_words({cost.low, cost.high}, unit_);
    return bar;
}

Bar Figures::bar(std::string label, const std::vector<Traits>& parts, Metric metric) const {
    if (metric != Metric::cost)
        return bar(std::move(label), total(parts, metric).value_or(Bounded{}).value, metric);
    Bounded cost;
    for (const Traits& traits : parts) cost = cost + bounded_cost(*row(traits), run());
    return rough_bar(std::move(label), cost);
}

void Figures::cite(const std::vector<Traits>& parts, Ground& ground) const {
    for (const Traits& traits : parts) findings::cite(*row(traits), ground);
}

void cite(const Row& row, Ground& ground) {
    // Its variants share its id.
    if (row.variant.empty() || std::ranges::count(ground.rows, row.id) == 0)
        ground.rows.push_back(row.id);
    const auto difference = results::find_named(row.conditions, "differs");
    if (!difference) return;
    const std::string remark =
        fmt::format("The source's case differs: {}.", results::plain_value(*difference));
    if (std::ranges::count(ground.remarks, remark) == 0) ground.remarks.push_back(remark);
}

}  // namespace espbench::advice::findings
