// Regular expressions, behind a wrapper since <regex> is slow to compile.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace espbench::results {

class Pattern {
public:
    // std::regex recurses for each character, so a longer text never matches.
    static constexpr std::size_t kLongestText = 1000;

    // Every match holds `cue`. Looking for that first keeps a long log quick.
    Pattern(std::string_view cue, const std::string& expression);

    // The first match, then its groups. A group that took no part is empty.
    [[nodiscard]] std::optional<std::vector<std::string>> find(std::string_view text) const;

    // The first `Count` groups, to be bound to names.
    template <std::size_t Count>
    [[nodiscard]] std::optional<std::array<std::string, Count>> groups(
        std::string_view text) const {
        const auto match = find(text);
        if (!match) return std::nullopt;
        std::array<std::string, Count> found;
        for (std::size_t i = 0; i < Count; ++i) found[i] = match->at(i + 1);
        return found;
    }

    // `format`, with $1 and so on replaced by the groups of the first match.
    [[nodiscard]] std::optional<std::string> rewrite(std::string_view text,
                                                     const char* format) const;

private:
    struct Compiled;
    std::shared_ptr<const Compiled> compiled_;
};

}  // namespace espbench::results
