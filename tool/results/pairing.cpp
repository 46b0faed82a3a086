#include "results/pairing.hpp"

#include <map>
#include <set>
#include <string_view>
#include <tuple>

namespace espbench::results {
namespace {

using Providers = std::set<std::string_view>;
using Key = std::tuple<std::string_view, std::string_view, std::string_view>;

Providers providers_of(const ResultFile& file) {
    Providers providers;
    for (const Row& row : file.rows) providers.insert(row.provider);
    return providers;
}

Key key_of(const Row& row, const Providers& of_other_run) {
    return {row.id, row.variant, of_other_run.contains(row.provider) ? row.provider.c_str() : ""};
}

}  // namespace

std::vector<std::pair<const Row*, const Row*>> pair_rows(const ResultFile& old_file,
                                                         const ResultFile& new_file) {
    const Providers old_providers = providers_of(old_file);
    const Providers new_providers = providers_of(new_file);
    std::multimap<Key, const Row*> waiting;
    for (const Row& row : new_file.rows) waiting.emplace(key_of(row, old_providers), &row);

    std::vector<std::pair<const Row*, const Row*>> pairs;
    std::set<const Row*> paired;
    for (const Row& row : old_file.rows) {
        const Key key = key_of(row, new_providers);
        const auto found = waiting.lower_bound(key);
        const bool has_partner = found != waiting.end() && found->first == key;
        pairs.emplace_back(&row, has_partner ? waiting.extract(found).mapped() : nullptr);
        paired.insert(pairs.back().second);
    }
    for (const Row& row : new_file.rows) {
        if (!paired.contains(&row)) pairs.emplace_back(nullptr, &row);
    }
    return pairs;
}

}  // namespace espbench::results
