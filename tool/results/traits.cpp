#include "results/traits.hpp"

#include <algorithm>
#include <optional>

#include "support/strings.hpp"

namespace espbench::embedded {
extern const std::string_view kRolesById;
}

namespace espbench::results {
namespace {

// A star reaches to the character that follows it in `pattern`, and never across a dot.
std::optional<std::string> rewritten(std::string_view id, std::string_view pattern,
                                     std::string_view form) {
    std::string text;
    for (; !pattern.empty(); pattern.remove_prefix(1)) {
        if (pattern.front() != '*') {
            if (!id.starts_with(pattern.front())) return std::nullopt;
            id.remove_prefix(1);
            continue;
        }
        const std::string ends{'.', pattern.size() > 1 ? pattern[1] : '.'};
        const std::string_view word = id.substr(0, id.find_first_of(ends));
        text.append(take_until(form, '*')).append(word);
        id.remove_prefix(word.size());
    }
    return id.empty() ? std::optional(text.append(form)) : std::nullopt;
}

}  // namespace

Traits parse_traits(std::string_view text) {
    const auto* role = std::ranges::find(kRoleNames, take_until(text, ' '));
    if (role == kRoleNames.end()) return {};
    Traits traits{static_cast<Role>(role - kRoleNames.begin())};
    constexpr auto kWords = Traits::words();
    while (!text.empty()) {
        std::string_view value = take_until(text, ' ');
        const std::string_view name = take_until(value, '=');
        const auto* word = std::ranges::find(kWords, name, [](auto& each) { return each.first; });
        if (word != kWords.end()) {
            traits.*word->second = value;
        } else if (const auto size = parse_number<std::uint32_t>(value); size && name == "size") {
            traits.size = *size;
        } else {
            return {};
        }
    }
    return traits;
}

Traits traits_from_id(std::string_view id) {
    const std::size_t slash = std::min(id.rfind('/'), id.size());
    const auto size = parse_number<std::uint32_t>(id.substr(std::min(slash + 1, id.size())));
    Traits traits;
    static const auto lines = split(embedded::kRolesById, '\n');
    for (std::string_view line : lines) {
        const std::string_view pattern = take_until(line, ' ');
        const auto text =
            pattern == "#" ? std::nullopt : rewritten(id.substr(0, slash), pattern, trim(line));
        if (!text) continue;
        traits = parse_traits(*text);
        break;
    }
    traits.size = size.value_or(traits.size);
    return traits;
}

}  // namespace espbench::results
