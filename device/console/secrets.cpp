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

// A name that is mistyped may be followed by a secret too.
bool is_plain_setting(std::string_view name) {
    return is_session_setting(name) ||
           std::ranges::any_of(setting::access_settings(),
                               [&](const setting::AccessSetting& known) {
                                   return equals_ignoring_case(known.name, name) &&
                                          known.form != setting::AccessSetting::Form::secret;
                               });
}

}  // namespace

bool expects_a_secret(std::string_view line) {
    const WordList words = finished_words(line);
    if (words.size() < 2) return false;
    if (equals_ignoring_case(words[0], "set")) return !is_plain_setting(words[1]);
    // snmp user NAME AUTH PASSWORD PRIV PASSWORD
    return equals_ignoring_case(words[0], "snmp") && equals_ignoring_case(words[1], "user") &&
           words.size() >= 4;
}

}  // namespace espbench::console
