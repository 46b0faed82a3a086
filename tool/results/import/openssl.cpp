// The tables of `openssl speed`. Their columns differ between versions, so their heads are read.
#include <algorithm>

#include "core/text.hpp"
#include "results/import/readers.hpp"
#include "results/pattern.hpp"

namespace espbench::results {
namespace {

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        words.emplace_back(text.substr(0, text.find_first_of(" \t")));
        text.remove_prefix(words.back().size());
    }
    return words;
}

std::vector<std::uint64_t> sizes_in(std::string_view head) {
    std::vector<std::uint64_t> sizes;
    for (const std::string& word : words_of(head)) {
        if (const auto size = parse_number<std::uint32_t>(word)) sizes.push_back(*size);
    }
    return sizes;
}

// The head names each operation twice: over its time, and then over its rate.
std::vector<std::string> operations_in(std::string_view head) {
    std::vector<std::string> words = words_of(head);
    const auto rates =
        std::ranges::count_if(words, [](auto& word) { return word.ends_with("/s"); });
    if (std::ssize(words) != 2 * rates) return {};
    words.resize(words.size() / 2);
    // RSA's key generation is in the table of signatures too.
    if (std::ranges::count(words, "encaps") != 0) words.front() = "kem " + words.front();
    return words;
}

}  // namespace

Reading OpenSslReader::read(std::string_view line) {
    static const Pattern sizes_head("type", R"(^\s*type(?:\s+\d+\sbytes)+\s*$)");
    static const Pattern operations_head("", R"(^\s*(?:sign|op|keygen)\s[a-z./\s]+$)");
    // What tells the first piece of a wrapped head from a sentence.
    static const Pattern piece_of_head("", R"(\w\s\s|/s|^\s*\w+ (?:verify|encaps|signs)\b)");
    static const Pattern wrapped_sizes_head("type", R"(^\s*type\s+\d+ bytes)");
    static const Pattern throughput("k", R"(\s\d+\.\d\dk(?:\s|$))");
    static const Pattern public_key("s", R"(\s\d+\.\d{4,6}s(?:\s|$))");

    if (sizes_head.find(line)) {
        sizes_ = sizes_in(line);
        return Reading::of({});
    }
    if (operations_head.find(line)) {
        const std::vector<std::string> operations = operations_in(line);
        if (operations.empty())
            return piece_of_head.find(line) ? Reading::damaged() : Reading::foreign();
        operations_ = operations;
        return Reading::of({});
    }
    if (wrapped_sizes_head.find(line)) return Reading::damaged();
    if (!sizes_.empty() && throughput.find(line)) return read_throughput(line);
    if (!operations_.empty() && public_key.find(line)) return read_public_key(line);
    return Reading::foreign();
}

Reading OpenSslReader::read_throughput(std::string_view line) const {
    static const Pattern form("", R"(^\s*(\S+(?: [a-z]\S*)?)((?:\s+\d+\.\d\dk?)+)\s*$)");
    const auto match = form.groups<2>(line);
    if (!match) return Reading::damaged();
    const auto& [name, numbers] = *match;
    const std::vector<std::string> cells = words_of(numbers);
    // Only a rate under 10,000 has no "k", and the largest block is never the slowest.
    if (cells.size() != sizes_.size() || !cells.back().ends_with('k')) return Reading::damaged();

    std::vector<Figure> figures;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t k = cells[i].find('k');
        const Quoted rate{cells[i].substr(0, k), k == std::string::npos ? "B/s" : "kB/s"};
        figures.push_back({Benchmark::openssl, name, rate, "", sizes_[i]});
    }
    return Reading::of(figures);
}

Reading OpenSslReader::read_public_key(std::string_view line) const {
    static const Pattern form("", R"(^\s*(\S.{0,40}?)((?:\s+\d+\.\d+s)+)((?:\s+\d+\.\d)+)\s*$)");
    const auto match = form.groups<3>(line);
    if (!match) return Reading::damaged();
    const auto& [name, all_times, all_rates] = *match;
    const std::vector<std::string> times = words_of(all_times);
    const std::vector<std::string> rates = words_of(all_rates);
    if (times.size() != operations_.size() || rates.size() != times.size())
        return Reading::damaged();

    std::vector<Figure> figures;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Quoted time{times[i].substr(0, times[i].size() - 1), "s"};
        figures.push_back(
            figure_from_both(Benchmark::openssl, name + ' ' + operations_[i], time, rates[i]));
    }
    return Reading::of(figures);
}

}  // namespace espbench::results
