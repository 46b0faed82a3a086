// Follows the links of a Markdown page to files and headings.
#pragma once

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "support/process.hpp"

namespace espbench::test {

inline std::vector<std::string_view> lines_outside_code(std::string_view markdown) {
    std::vector<std::string_view> lines;
    bool is_code = false;
    while (!markdown.empty()) {
        const std::string_view line = trim(take_until(markdown, '\n'));
        if (line.starts_with("```")) {
            is_code = !is_code;
        } else if (!is_code) {
            lines.push_back(line);
        }
    }
    return lines;
}

// As GitHub makes it: "## The lab's 802.1X" is "the-labs-8021x".
inline std::string anchor_of_heading(std::string_view heading) {
    take_until(heading, ' ');
    std::string anchor;
    for (const char letter : heading) {
        const int lower = std::tolower(static_cast<unsigned char>(letter));
        if (letter == ' ') anchor += '-';
        if (std::isalnum(lower) != 0 || letter == '-' || letter == '_')
            anchor += static_cast<char>(lower);
    }
    return anchor;
}

inline bool has_anchor(const std::filesystem::path& page, std::string_view anchor) {
    const std::string markdown = slurp(page);
    return std::ranges::any_of(lines_outside_code(markdown), [&](std::string_view line) {
        return line.starts_with('#') && anchor_of_heading(line) == anchor;
    });
}

// `link` is PATH, PATH#ANCHOR or #ANCHOR, as it would stand in the page `from`.
inline bool leads_somewhere(const std::filesystem::path& from, std::string_view link) {
    const std::string_view path = take_until(link, '#');
    const std::filesystem::path target = path.empty() ? from : from.parent_path() / path;
    return std::filesystem::exists(target) && (link.empty() || has_anchor(target, link));
}

inline std::vector<std::string> dead_links_in(const std::filesystem::path& page) {
    std::vector<std::string> dead;
    const std::string markdown = slurp(page);
    for (std::string_view line : lines_outside_code(markdown)) {
        while (line.find("](") != std::string_view::npos) {
            line.remove_prefix(line.find("](") + 2);
            const std::string_view link = take_until(line, ')');
            if (link.find("://") == std::string_view::npos && !leads_somewhere(page, link))
                dead.emplace_back(link);
        }
    }
    return dead;
}

}  // namespace espbench::test
