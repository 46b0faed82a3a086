#include "console/words.hpp"

#include "core/text.hpp"

namespace espbench::console {

Result<WordList> split_words(std::string_view line) {
    WordList words;
    while (!line.empty()) {
        const char first = line.front();
        if (first == ' ') {
            line.remove_prefix(1);
            continue;
        }
        EB_TRY(require(!words.full(), nullptr, "a line takes at most 32 words; use two lines"));
        const bool quoted = first == '"' || first == '\'';
        if (quoted) {
            line.remove_prefix(1);
            EB_TRY(require(line.find(first) != std::string_view::npos, nullptr,
                           "a quote is not closed; end the word with the same quote"));
        }
        words.push_back(take_until(line, quoted ? first : ' '));
    }
    return words;
}

}  // namespace espbench::console
