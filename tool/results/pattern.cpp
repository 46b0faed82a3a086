#include "results/pattern.hpp"

#include <regex>

namespace espbench::results {

using Match = std::match_results<std::string_view::const_iterator>;

struct Pattern::Compiled {
    std::string cue;
    std::regex expression;
    std::regex_constants::match_flag_type flags;

    bool search(std::string_view text, Match& match) const {
        return text.size() <= kLongestText && text.find(cue) != std::string_view::npos &&
               std::regex_search(text.begin(), text.end(), match, expression, flags);
    }
};

// Without match_continuous, the library would try an anchored expression at every position.
Pattern::Pattern(std::string_view cue, const std::string& expression)
    : compiled_(std::make_shared<Compiled>(Compiled{std::string(cue), std::regex(expression),
                                                    expression.starts_with('^')
                                                        ? std::regex_constants::match_continuous
                                                        : std::regex_constants::match_default})) {}

std::optional<std::vector<std::string>> Pattern::find(std::string_view text) const {
    Match match;
    if (!compiled_->search(text, match)) return std::nullopt;
    return std::vector<std::string>(match.begin(), match.end());
}

std::optional<std::string> Pattern::rewrite(std::string_view text, const char* format) const {
    Match match;
    if (!compiled_->search(text, match)) return std::nullopt;
    return match.format(format);
}

}  // namespace espbench::results
