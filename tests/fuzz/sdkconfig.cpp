// Any text as an sdkconfig. It is refused with BadInput, or else what is written for ESP-IDF has a
// line for each setting, and reads back as the same settings.
#include "sdk/sdkconfig.hpp"

#include <algorithm>

#include "fuzz/support/fuzz.hpp"
#include "support/errors.hpp"

namespace espbench::fuzz {

void check(std::string_view input) {
    sdk::Sdkconfig config;
    try {
        config = sdk::Sdkconfig::parse(input, "input");
    } catch (const BadInput&) {
        return;
    }
    const std::string text = config.text();
    expect(std::ranges::count(text, '\n') == std::ssize(config.settings()));
    expect(sdk::Sdkconfig::parse(text, "output").settings() == config.settings());
    for (const auto& [option, value] : config.settings()) expect(config.value(option) == value);
}

}  // namespace espbench::fuzz
