// Compressing pays on a link so slow that the bytes saved would have taken longer than it does.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "advice/findings/codecs/rules.hpp"
#include "advice/findings/codecs/scaling.hpp"
#include "advice/findings/rules.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings::codecs {
namespace {

double bytes_saved(const Row& row) {
    return row.traits.size - encoded_size(row);
}

double share_saved(const Row& row) {
    return bytes_saved(row) / row.traits.size;
}

std::string input_of(const Row& row) {
    return results::size_in_words(row.traits.size);
}

// In bits a second, over the whole of the time's bounds. It takes a chip's time, and a saving.
std::optional<Bounded> break_even(const Row& row, const Figures& figures) {
    Bounded time = bounded_cost(row, figures.run());
    // A device that compresses now and then finds its caches cold.
    time.high = std::max(time.high, part_of(row, row.first.value_or(0)).high);
    const double bits = 8e9 * bytes_saved(row);
    if (!figures.has_times() || !(time.low > 0) || !(bits > 0)) return std::nullopt;
    const Bounded rate{bits / time.value, bits / time.high, bits / time.low};
    return std::isnormal(rate.low) && std::isnormal(rate.high) ? std::optional(rate) : std::nullopt;
}

double second_digit_of(double figure) {
    return std::pow(10, std::floor(std::log10(figure)) - 1);
}

// Rounding must not promise a gain that the bounds do not, nor rule out one that they allow.
Amount surely_below(const Bounded& rate) {
    const double step = second_digit_of(rate.low);
    return link_rate_amount(std::floor(rate.low / step) * step);
}

Amount never_above(const Bounded& rate) {
    const double step = second_digit_of(rate.high);
    return link_rate_amount(std::ceil(rate.high / step) * step);
}

Phrase saving_of(const Row& row, const Figures& figures) {
    if (bytes_saved(row) <= 0) return phrase("nothing");
    Phrase words = phrase(percent_amount(share_saved(row)));
    if (const auto rate = break_even(row, figures)) {
        words.add(phrase(", which pays on links below ", surely_below(*rate)));
        if (figures.is_estimate()) words.add(phrase(" (perhaps ", never_above(*rate), ")"));
    } else if (figures.worth() == Worth::count) {
        words.add(phrase(", for ",
                         figures.amount(row.median.value_or(0) / bytes_saved(row), Metric::cost),
                         " a byte saved"));
    }
    return words;
}

Ground ground_of_savings(const Rows& rows) {
    Ground ground{fmt::format("JSON, packed by {}", with_library(*rows.front()))};
    for (const Row* row : rows) {
        const Amount packed = bytes_amount(encoded_size(*row));
        ground.bars.push_back({input_of(*row) + " becomes", packed.value, packed.text});
        cite_once(*row, ground);
    }
    return ground;
}

// Two points show only that the size lies between them, and only for the links that part them.
void remark_on_size(const Row& small, const Row& large, const Figures& figures, Ground& ground) {
    const auto slow = break_even(small, figures);
    const auto fast = break_even(large, figures);
    if (!slow || !fast || never_above(*slow).value >= surely_below(*fast).value) return;
    ground.remarks.push_back(fmt::format(
        "For the air alone, on links from {} to {} it starts to pay somewhere between {} and {}.",
        never_above(*slow).text, surely_below(*fast).text, input_of(small), input_of(large)));
}

// It has no bars without a chip's times.
Ground ground_of_rates(const Rows& rows, const Figures& figures) {
    Ground ground{fmt::format("The link rate at which {} breaks even", format_of(*rows.front()))};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        cite_once(*rows[i], ground);
        const auto rate = break_even(*rows[i], figures);
        if (!rate) continue;
        ground.bars.push_back(
            {"for " + input_of(*rows[i]), rate->value,
             std::string(figures.is_estimate() ? kAbout : "") + link_rate_amount(rate->value).text,
             surely_below(*rate).text + " to " + never_above(*rate).text});
        if (i > 0) remark_on_size(*rows[i - 1], *rows[i], figures, ground);
    }
    return ground;
}

// Of all the algorithms' smallest inputs, or their largest, the one that is packed the tightest.
const Row* tightest(const Figures& figures, bool of_the_largest) {
    Rows ends;
    for (const std::string& algorithm : compressors(figures)) {
        const Rows rows = compressions(figures, algorithm);
        ends.push_back(of_the_largest ? rows.back() : rows.front());
    }
    if (ends.empty()) return nullptr;
    return std::ranges::max(ends, {}, [&](const Row* row) {
        const double size = row->traits.size;
        return std::pair(of_the_largest ? size : -size, share_saved(*row));
    });
}

void set_against(Load load, const Row& packed, const Figures& figures, Finding& finding) {
    const Rows rows = encoders(figures, load);
    const Row* json = json_among(rows);
    if (json == nullptr) return;
    const Row& binary =
        *std::ranges::min(rows, {}, [](const Row* row) { return encoded_size(*row); });
    const double binary_share = 1 - encoded_size(binary) / encoded_size(*json);
    const double packed_share = std::max(share_saved(packed), 0.0);
    const double apart = encoded_size(*json) / packed.traits.size;
    if (!(binary_share > 0) || apart > kFurthestScaling || apart < 1 / kFurthestScaling) return;

    finding.advice.add(finding.advice.empty() ? "" : " ");
    finding.advice.add(phrase(
        "For ", load.name, ", ", format_of(binary),
        binary_share >= packed_share ? " alone saves as much or more: " : " alone saves less: ",
        percent_amount(binary_share), "."));
    Ground ground{"The share of JSON that is saved"};
    const auto add = [&](std::string label, double share) {
        ground.bars.push_back({std::move(label), share, percent_amount(share).text});
    };
    add(fmt::format("{} for {}", format_of(binary), load.name), binary_share);
    add(fmt::format("{} for {}", format_of(packed), input_of(packed)), packed_share);
    for (const Row* row : {json, &binary, &packed}) cite_once(*row, ground);
    finding.grounds.push_back(std::move(ground));
}

}  // namespace

std::optional<Finding> worth_of_compressing(const std::string& algorithm, const Figures& figures) {
    const Rows rows = compressions(figures, algorithm);
    if (rows.empty()) return std::nullopt;
    Finding finding{phrase(with_library(*rows.front())), {ground_of_savings(rows)}};
    std::optional<std::uint64_t> heap;
    for (const Row* row : rows) {
        const bool is_first = row == rows.front();
        finding.advice.add(phrase(is_first ? ": of " : " Of ", input_of(*row),
                                  is_first ? " of JSON it saves " : " it saves ",
                                  saving_of(*row, figures), "."));
        heap = std::max(heap, row->heap_peak);
    }
    if (heap > 0U) finding.advice.add(phrase(" It needs ", rounded_up(*heap), " of heap."));
    finding.caveat = "No other size was measured, and other data packs differently.";
    if (Ground rates = ground_of_rates(rows, figures); !rates.bars.empty()) {
        finding.grounds.insert(finding.grounds.begin(), std::move(rates));
        finding.caveat +=
            " The rate is the bytes saved over the time spent, and its lower end allows for cold "
            "caches. It leaves out that fewer bytes are also quicker to encrypt.";
    }
    return finding;
}

std::optional<Finding> binary_against_compressed(const Figures& figures) {
    const Row* smallest = tightest(figures, false);
    if (smallest == nullptr) return std::nullopt;
    Finding finding;
    set_against(kReading, *smallest, figures, finding);
    set_against(kBatch, *tightest(figures, true), figures, finding);
    return finding.advice.empty() ? std::nullopt : std::optional(finding);
}

std::optional<Finding> compression_in_a_line(const Figures& figures) {
    const Row* row = tightest(figures, true);
    if (row == nullptr || bytes_saved(*row) <= 0) return std::nullopt;
    const Rows rows = compressions(figures, row->traits.algorithm);
    if (const auto rate = break_even(*row, figures)) {
        return Finding{phrase(format_of(*row), " pays for ", input_of(*row), " of JSON below ",
                              surely_below(*rate), "."),
                       {ground_of_rates(rows, figures)}};
    }
    return Finding{phrase(format_of(*row), " saves ", percent_amount(share_saved(*row)), " of ",
                          input_of(*row), " of JSON."),
                   {ground_of_savings(rows)}};
}

}  // namespace espbench::advice::findings::codecs
