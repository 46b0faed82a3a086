// Any text as a network file. A refusal quotes no value. What is accepted is what the device's own
// `set` accepts, and every value stands in the text.
#include "lab/network_file.hpp"

#include <algorithm>

#include "core/access_settings.hpp"
#include "fuzz/support/fuzz.hpp"
#include "support/errors.hpp"
#include "support/plain_text.hpp"

namespace espbench::fuzz {

void check(std::string_view input) {
    const std::string text = plain_text(input).value_or("");
    // These would open whatever path follows, and OpenSSL parses what is there.
    for (const char* names_a_file : {"radius-ca=", "radius-cert=", "radius-key="}) {
        if (text.find(names_a_file) != std::string::npos) return;
    }
    lab::Settings settings;
    try {
        settings = lab::parse_network_file(input, "input");
    } catch (const BadInput& refusal) {
        // The seeds' secrets have this mark, and no message of ours has.
        return expect(std::string_view(refusal.what()).find('~') == std::string_view::npos);
    }
    std::string written;
    for (const auto& [name, value] : settings) {
        const auto known = setting::access_settings();
        const auto rule = std::ranges::find(known, name, &setting::AccessSetting::name);
        expect(rule != known.end() && rule->check(value));
        const bool is_secret = rule->form == setting::AccessSetting::Form::secret;
        expect(text.find(is_secret ? name + '=' + value : value) != std::string::npos);
        written += name + '=' + value + "\r\n";
    }
    expect(lab::parse_network_file(written, "output") == settings);
}

}  // namespace espbench::fuzz
