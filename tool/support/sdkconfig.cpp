#include "support/sdkconfig.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench {
namespace {

constexpr std::uintmax_t kLargestFile = 1U << 20U;
constexpr std::string_view kPrefix = "CONFIG_";
constexpr std::string_view kNotSet = " is not set";
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view kOldNamesBegin = "# Deprecated options for backward compatibility";
constexpr std::string_view kOldNamesEnd = "# End of deprecated options";

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

// Without its prefix, in capitals. Nothing if it is no option's name.
std::optional<std::string> option_named(std::string_view name) {
    const auto is_allowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_';
    };
    if (!starts_ignoring_case(name, kPrefix) || !std::ranges::all_of(name, is_allowed))
        return std::nullopt;
    std::string option(name.substr(kPrefix.size()));
    for (char& letter : option) letter = static_cast<char>(std::toupper(letter));
    return option;
}

// Nothing unless it is y, n, a number or a quoted string.
std::optional<std::string> value_spelled(std::string_view text) {
    if (text.starts_with('"'))
        return text.size() > 1 && text.ends_with('"') ? std::optional<std::string>(text)
                                                      : std::nullopt;
    text = trim(take_until(text, '#'));
    if (text.empty() || equals_ignoring_case(text, "n")) return "n";
    if (equals_ignoring_case(text, "y")) return "y";
    const bool is_number = starts_ignoring_case(text, "0x")
                               ? parse_number<std::uint64_t>(text.substr(2), 16).has_value()
                               : parse_number<std::int64_t>(text).has_value();
    return is_number ? std::optional<std::string>(text) : std::nullopt;
}

}  // namespace

Sdkconfig Sdkconfig::read(const std::filesystem::path& path, OldNames old_names) {
    return parse(read_file(path, kLargestFile), path.string(), old_names);
}

Sdkconfig Sdkconfig::parse(std::string_view text, std::string_view origin, OldNames old_names) {
    if (text.find('\0') != std::string_view::npos)
        throw BadInput(fmt::format("'{}' is not UTF-8 text. Save it as that.", origin));
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    Sdkconfig config;
    bool is_among_old_names = false;
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = trim(take_line(text));
        is_among_old_names = line == kOldNamesBegin || (is_among_old_names && line != kOldNamesEnd);
        if (is_among_old_names && old_names == OldNames::skip) continue;
        if (line.starts_with('#') && line.ends_with(kNotSet)) {
            line.remove_suffix(kNotSet.size());
            if (const auto option = option_named(trim(line.substr(1)))) config.set(*option, "n");
            continue;
        }
        // A web page's no-break spaces would turn "is not set" into a mere comment.
        const bool is_pasted = line.find("CONFIG_") != std::string_view::npos &&
                               line.find("\xC2\xA0") != std::string_view::npos;
        if (is_pasted) {
            throw BadInput(
                fmt::format("'{}', line {}, has a no-break space. Retype it.", origin, number));
        }
        if (line.empty() || line.starts_with('#')) continue;
        const bool has_value = line.find('=') != std::string_view::npos;
        const auto option = option_named(trim(take_until(line, '=')));
        const auto value = value_spelled(trim(line));
        if (!has_value || !option || !value) {
            throw BadInput(fmt::format(
                "'{}', line {}, is not a setting of an sdkconfig, such as CONFIG_NAME=y.", origin,
                number));
        }
        config.set(*option, *value);
    }
    return config;
}

void Sdkconfig::set(const std::string& option, const std::string& value) {
    std::erase_if(settings_, [&](const auto& setting) { return setting.first == option; });
    settings_.emplace_back(option, value);
}

void Sdkconfig::overlay(const Sdkconfig& other) {
    for (const auto& [option, value] : other.settings_) set(option, value);
}

std::optional<std::string> Sdkconfig::value(std::string_view option) const {
    for (const auto& setting : settings_) {
        if (setting.first == option) return setting.second;
    }
    return std::nullopt;
}

std::string Sdkconfig::text() const {
    std::string lines;
    for (const auto& [option, value] : settings_) {
        lines += value == "n" ? fmt::format("# {}{}{}\n", kPrefix, option, kNotSet)
                              : fmt::format("{}{}={}\n", kPrefix, option, value);
    }
    return lines;
}

}  // namespace espbench
