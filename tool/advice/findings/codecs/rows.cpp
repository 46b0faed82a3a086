#include "advice/findings/codecs/rows.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "results/codecs.hpp"
#include "results/words.hpp"
#include "support/figures.hpp"
#include "support/sorting.hpp"

namespace espbench::advice::findings::codecs {

Rows library_rows(const Figures& figures, Traits pattern) {
    pattern.role = Role::codec;
    Rows rows;
    for (const Row* row : figures.rows()) {
        if (row->traits.fits(pattern) && row->variant.empty() &&
            results::encoded_bytes(*row) >= 1.0 && results::find_named(row->conditions, "library"))
            rows.push_back(row);
    }
    return rows;
}

Rows encoders(const Figures& figures, Load load) {
    Rows rows = library_rows(figures, {.action = "encode", .mode = load.mode});
    std::erase_if(rows, [](const Row* row) { return !row->traits.protocol.empty(); });
    return rows;
}

Rows compressions(const Figures& figures, const std::string& algorithm) {
    Rows rows = library_rows(figures, {.algorithm = algorithm, .action = "compress"});
    const std::string library = rows.empty() ? "" : rows.front()->provider;
    std::erase_if(
        rows, [&](const Row* row) { return row->provider != library || row->traits.size == 0; });
    sort_by(rows, [](const Row* row) { return row->traits.size; });
    return rows;
}

std::vector<std::string> compressors(const Figures& figures) {
    std::vector<std::string> algorithms;
    for (const Row* row : library_rows(figures, {.action = "compress"})) {
        const std::string& algorithm = row->traits.algorithm;
        if (!algorithm.empty() && std::ranges::count(algorithms, algorithm) == 0 &&
            !compressions(figures, algorithm).empty())
            algorithms.push_back(algorithm);
    }
    return algorithms;
}

const Row* json_among(const Rows& rows) {
    const auto found =
        std::ranges::find_if(rows, [](const Row* row) { return row->traits.algorithm == "json"; });
    return found == rows.end() ? nullptr : *found;
}

double encoded_size(const Row& row) {
    return results::encoded_bytes(row).value_or(0);
}

std::string format_of(const Row& row) {
    const results::Named<std::string> acronyms{{"json", "JSON"}, {"cbor", "CBOR"}, {"xml", "XML"}};
    return results::find_named(acronyms, row.traits.algorithm).value_or(row.traits.algorithm);
}

std::string with_library(const Row& row) {
    if (row.provider == row.traits.algorithm) return row.provider;
    return fmt::format("{} ({})", format_of(row), row.provider);
}

std::optional<double> gain_when_cold(const Row& own, const Row& rival, const Figures& figures) {
    if (!figures.has_times() || !(own.first > 0.0) || !(rival.first > 0.0)) return std::nullopt;
    return *rival.first / *own.first;
}

void cite_once(const Row& row, Ground& ground) {
    if (std::ranges::count(ground.rows, row.id) == 0) cite(row, ground);
}

Amount percent_amount(double share) {
    return {share, fmt::format("{:.0f} %", 100 * share)};
}

Amount bytes_amount(double bytes) {
    return {bytes, results::bytes_in_words(bytes)};
}

Amount link_rate_amount(double bits_per_s) {
    double rate = to_significant_digits(bits_per_s, 2);
    constexpr std::array kPrefixes{"", "k", "M", "G"};
    std::size_t step = 0;
    for (; rate >= 1000 && step + 1 < kPrefixes.size(); ++step) rate /= 1000;
    return {bits_per_s, fmt::format("{:g} {}bit/s", rate, kPrefixes.at(step))};
}

}  // namespace espbench::advice::findings::codecs
