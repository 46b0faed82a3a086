#include "console/secrets.hpp"

#include <algorithm>

#include "console/set_command.hpp"
#include "console/words.hpp"
#include "core/access_settings.hpp"
#include "core/text.hpp"

namespace espbench::console {
namespace {

// The words that a space has ended.
WordList finished_words(std::string_view line) {
    for (;;) {
        const std::size_t space = line.rfind(' ');
        if (space == std::string_view::npos) return {};
        line = line.substr(0, space);
        // It fails if that space was within quotes.
        if (const auto words = split_words(line)) return *words;
    }
}

bool has_form(std::string_view name, bool is_secret) {
    return std::ranges::any_of(
        setting::access_settings(), [&](const setting::AccessSetting& known) {
            return equals_ignoring_case(known.name, name) &&
                   (known.form == setting::AccessSetting::Form::secret) == is_secret;
        });
}

// A name that is mistyped may be followed by a secret too.
bool is_plain_setting(std::string_view name) {
    return is_session_setting(name) || has_form(name, /*is_secret=*/false);
}

}  // namespace

bool expects_a_secret(std::string_view line) {
    if (!line.ends_with(' ') && !line.ends_with('=')) return false;
    const WordList words = finished_words(line);
    // NAME=VALUE is how a network file has it, with `set` before it or not.
    if (line.ends_with('=')) return words.size() < 2;
    if (words.empty()) return false;
    if (equals_ignoring_case(words[0], "set"))
        return words.size() >= 2 && !is_plain_setting(words[1]);
    // snmp user NAME AUTH PASSWORD PRIV PASSWORD, of which AUTH is easily forgotten.
    if (equals_ignoring_case(words[0], "snmp"))
        return words.size() >= 3 && equals_ignoring_case(words[1], "user");
    return has_form(words[0], /*is_secret=*/true);
}

std::string_view without_value(std::string_view word) {
    return take_until(word, '=');
}

}  // namespace espbench::console
