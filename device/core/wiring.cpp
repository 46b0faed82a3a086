#include "core/wiring.hpp"

#include <algorithm>
#include <cstdint>

#include "core/text.hpp"

namespace espbench {

std::string_view take_item(std::string_view& text) {
    constexpr std::string_view kSeparators = ", \t";
    text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
    const std::string_view item = text.substr(0, text.find_first_of(kSeparators));
    text.remove_prefix(item.size());
    return item;
}

Status parse_wiring(std::string_view text, std::span<const Signal> signals, const char* step) {
    constexpr std::uint8_t kHighestPin = 63;
    constexpr std::string_view kPrefix = "gpio";
    for (const Signal& signal : signals) *signal.pin = kNoPin;
    for (std::string_view item = take_item(text); !item.empty(); item = take_item(text)) {
        const std::string_view name = take_until(item, '=');
        const auto signal = std::ranges::find_if(
            signals, [&](const Signal& known) { return equals_ignoring_case(known.name, name); });
        EB_TRY(require(signal != signals.end(), step, "it names a signal that this bus lacks"));
        EB_TRY(require(*signal->pin == kNoPin, step, "it names a signal twice"));
        if (starts_ignoring_case(item, kPrefix)) item.remove_prefix(kPrefix.size());
        const int pin = parse_number<std::uint8_t>(item).value_or(kHighestPin + 1);
        EB_TRY(require(pin <= kHighestPin, step, "a signal needs a GPIO's number, as in cs=10"));
        const auto has_it = [&](const Signal& other) { return *other.pin == pin; };
        EB_TRY(require(std::ranges::none_of(signals, has_it), step, "it names a GPIO twice"));
        *signal->pin = pin;
    }
    const auto is_missing = [](const Signal& each) {
        return !each.is_optional && *each.pin == kNoPin;
    };
    return require(std::ranges::none_of(signals, is_missing), step, "a signal has no GPIO");
}

}  // namespace espbench
