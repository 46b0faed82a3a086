#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "core/text.hpp"
#include "results/import/readers.hpp"
#include "results/json.hpp"
#include "results/pattern.hpp"

namespace espbench::results {
namespace {

// The object that `text` starts with, or all of it if that never ends.
std::string_view first_object(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') in_string = !in_string;
        if (in_string) {
            if (text[i] == '\\') ++i;
            continue;
        }
        if (text[i] == '{') ++depth;
        if (text[i] == '}' && --depth == 0) return text.substr(0, i + 1);
    }
    return text;
}

// An export has no checksum, but a digit that the line lost seldom leaves the figures in order.
void check_order(const Row& row) {
    if (row.min && row.max && (row.median < row.min || row.median > row.max)) {
        throw FormatError(fmt::format(
            "the median of {} is outside its extremes, so characters were lost; export it again",
            row.id));
    }
}

std::vector<ResultFile> exports_among_other_text(std::string_view printed) {
    // A string of JSON holds no line end, so each is the device's or the terminal's, and can go.
    std::string joined;
    while (!printed.empty()) joined += before_log_message(take_until(printed, '\n'));

    const std::string mark = fmt::format("\"{}\"", kResultFormat);
    std::vector<ResultFile> files;
    for (std::string_view rest = joined; rest.find(mark) != std::string_view::npos;) {
        const std::size_t start = rest.rfind('{', rest.find(mark));
        if (start == std::string_view::npos)
            throw FormatError("the start of its export is missing");
        const std::string_view object = first_object(rest.substr(start));
        files.push_back(from_json_text(object));
        rest.remove_prefix(start + object.size());
    }
    return files;
}

}  // namespace

std::string_view before_log_message(std::string_view line) {
    static const Pattern message("", R"(^[EWIDV] \([\d:.]+\) [\w.-]+:)");
    constexpr std::size_t kLongestStart = 64;
    for (std::size_t at = line.find(" (", 1); at != std::string_view::npos;
         at = line.find(" (", at + 1)) {
        if (message.find(line.substr(at - 1, kLongestStart))) return line.substr(0, at - 1);
    }
    return line;
}

std::vector<ResultFile> exports_in(std::string_view printed) {
    std::vector<ResultFile> files;
    try {
        files.push_back(from_json_text(printed));
    } catch (const FormatError&) {
        files = exports_among_other_text(printed);
    }
    for (const ResultFile& file : files) std::ranges::for_each(file.rows, check_order);
    return files;
}

}  // namespace espbench::results
