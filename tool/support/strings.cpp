#include "support/strings.hpp"

#include <span>

#include <fmt/format.h>

#include "core/word_wrap.hpp"

namespace espbench {

std::string printable(std::string_view text) {
    std::string safe;
    for (const char character : text) {
        const auto code = static_cast<std::uint8_t>(character);
        const bool is_c1_control = safe.ends_with('\xc2') && code >= 0x80 && code < 0xa0;
        if (is_c1_control) safe.pop_back();
        safe += code < ' ' || code == 0x7f || is_c1_control ? '?' : character;
    }
    return safe;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) parts.push_back(trim(take_until(text, separator)));
    std::erase(parts, "");
    return parts;
}

std::vector<std::vector<std::string_view>> rows_of(std::string_view table) {
    std::vector<std::vector<std::string_view>> rows;
    for (const std::string_view line : split(table, '\n')) {
        if (!line.starts_with('#')) rows.push_back(split(line, ' '));
    }
    return rows;
}

std::string wrap(std::string_view lead, std::string_view text) {
    StringWriter paragraph;
    print_paragraph(paragraph, text, lead.size());
    return std::string(paragraph.text()).replace(0, lead.size(), lead);
}

std::string system_words(std::error_code error) {
    std::string text = error.message();
    text.erase(text.find_last_not_of(". \r\n") + 1);
    return text;
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
    if (items.size() < 2) return items.empty() ? "" : items.front();
    return fmt::format("{} {} {}", fmt::join(std::span(items).first(items.size() - 1), ", "),
                       conjunction, items.back());
}

std::string joined(const std::vector<std::string>& texts, std::string_view separator) {
    std::vector<std::string> kept = texts;
    std::erase(kept, "");
    return fmt::to_string(fmt::join(kept, separator));
}

}  // namespace espbench
