#include "advice/findings/figures.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/catalog.hpp"
#include "report/wording.hpp"
#include "results/json.hpp"
#include "results/lookup.hpp"

namespace espbench::report {
namespace {

using results::Row;

// Signatures and allocations vary by a few bytes, and a few in a hundred decide nothing.
constexpr double kSizeShare = 0.025;
// Three digits would flatter a figure whose bounds are further apart than this.
constexpr double kWideBounds = 1.25;

// The first that the run names, unless it was not measured.
std::string main_library(const results::ResultFile& file) {
    const auto& libraries = file.run.libraries;
    std::string first_seen;
    for (const Row& row : file.rows) {
        if (row.status != Outcome::ok || row.provider == kPlatformProvider) continue;
        if (!libraries.empty() && row.provider == libraries.front().first) return row.provider;
        if (first_seen.empty()) first_seen = row.provider;
    }
    return first_seen;
}

bool is_client_on(std::string_view library, std::string_view provider) {
    return library == "mbedtls" && (provider == "esp-tls" || provider == "esp_http_client");
}

}  // namespace

Figures::Figures(const results::ResultFile& file) : run_(file.run), library_(main_library(file)) {
    for (const Row& row : file.rows) {
        const bool is_own = row.provider == library_ || row.provider == kPlatformProvider;
        if (row.status != Outcome::skipped && (is_own || is_client_on(library_, row.provider)))
            memory_rows_.push_back(&row);
        if (row.status != Outcome::ok || !is_own) continue;
        if (rows_.empty()) unit_ = row.unit;
        if (row.unit != unit_) continue;
        rows_.push_back(&row);
        if (row.variant.empty()) by_id_.emplace(row.id, &row);
    }
}

bool Figures::has_costs() const {
    const std::string& evidence = run_.evidence;
    if (evidence == "emulated") return unit_ != "ns";
    if (evidence == "published") return !is_of_unknown_target();
    return evidence == "silicon" || is_estimate();
}

const Row* Figures::row(std::string_view id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
}

std::optional<Bounded> Figures::figure(const Row& row, Metric metric) const {
    switch (metric) {
        case Metric::cost:
            return has_costs() ? std::optional(bounded_cost(row, run_)) : std::nullopt;
        case Metric::round_trips:
            return within(results::find_named(row.counters, "round_trips").value_or(0), 0);
        case Metric::traffic:
            return within(results::find_named(row.counters, "bytes_sent").value_or(0) +
                              results::find_named(row.counters, "bytes_received").value_or(0),
                          kSizeShare);
        default: return within(static_cast<double>(row.heap_peak.value_or(0)), kSizeShare);
    }
}

std::optional<Bounded> Figures::total(const std::vector<std::string>& ids, Metric metric) const {
    Bounded sum;
    for (const std::string& id : ids) {
        const Row* found = row(id);
        const auto part = found != nullptr ? figure(*found, metric) : std::nullopt;
        if (!part || part->value <= 0) return std::nullopt;
        sum = sum + *part;
    }
    return sum;
}

std::string Figures::in_words(double value, Metric metric) const {
    switch (metric) {
        case Metric::cost: return (is_estimate() ? "about " : "") + cost_in_words(value, unit_);
        case Metric::round_trips:
            return fmt::format("{:g} round trip{}", value, value == 1 ? "" : "s");
        default: return bytes_in_words(value);
    }
}

Bar Figures::bar(std::string label, double value, Metric metric) const {
    return {std::move(label), value, in_words(value, metric)};
}

Bar Figures::bar(std::string label, const Bounded& figure, Metric metric) const {
    Bar bar = this->bar(std::move(label), figure.value, metric);
    const bool is_rough = is_estimate() || figure.high > kWideBounds * figure.low;
    if (metric == Metric::cost && is_rough)
        bar.range = range_in_words({figure.low, figure.high}, unit_);
    return bar;
}

void Figures::cite(const std::vector<std::string>& ids, Ground& ground) const {
    for (const std::string& id : ids) {
        ground.rows.push_back(id);
        const auto difference = results::find_named(row(id)->conditions, "differs");
        if (!difference) continue;
        const std::string remark =
            fmt::format("The source's case differs: {}.", results::plain_value(*difference));
        if (std::ranges::count(ground.remarks, remark) == 0) ground.remarks.push_back(remark);
    }
}

}  // namespace espbench::report
