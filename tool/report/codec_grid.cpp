#include "report/codec_grid.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "report/grid.hpp"
#include "report/wording.hpp"
#include "results/codecs.hpp"
#include "results/json.hpp"
#include "support/groups.hpp"

namespace espbench::report {
namespace {

using results::Row;

Cell bytes_cell(std::optional<double> bytes) {
    return bytes ? Cell{fmt::format("{:.0f}", *bytes), bytes} : Cell{};
}

std::string condition_of(const Row& row, std::string_view name) {
    const auto value = results::find_named(row.conditions, name);
    return value ? results::plain_value(*value) : "";
}

std::string codec_notes(const Row& row) {
    if (row.status != Outcome::ok) return remarks(row).front();
    std::vector<std::string> notes;
    for (const auto& [name, value] : row.conditions) {
        if (name != "library" && name != "settings")
            notes.push_back(name + ": " + results::plain_value(value));
    }
    return fmt::to_string(fmt::join(notes, "; "));
}

struct LibraryFacts {
    std::string name;
    std::vector<std::string> settings;
    double idle_bytes = 0;
    double static_bytes = 0;
};

std::string library_in_words(const LibraryFacts& library) {
    std::vector<std::string> more = library.settings;
    if (library.idle_bytes > 0) {
        more.push_back(fmt::format("up to {} of heap between messages",
                                   results::bytes_in_words(library.idle_bytes)));
    }
    // Less than this is in the CSV, and decides no design.
    constexpr double kNotableStaticBytes = 1000;
    if (library.static_bytes >= kNotableStaticBytes)
        more.push_back("up to " + results::bytes_in_words(library.static_bytes) + " of static RAM");
    return more.empty() ? library.name
                        : fmt::format("{} ({})", library.name, fmt::join(more, "; "));
}

std::vector<std::string> codec_libraries_of(const results::ResultFile& file) {
    Groups<LibraryFacts> libraries;
    for (const Row& row : file.rows) {
        const std::string name = condition_of(row, "library");
        if (!results::is_of_a_codec_library(row) || name.empty()) continue;
        const auto raise = [&](double& most, const char* counter) {
            most = std::max(most, results::find_named(row.counters, counter).value_or(0));
        };
        LibraryFacts& library = libraries[name];
        library.name = name;
        const std::string settings = condition_of(row, "settings");
        if (!settings.empty() && std::ranges::count(library.settings, settings) == 0)
            library.settings.push_back(settings);
        raise(library.idle_bytes, "idle_bytes");
        raise(library.static_bytes, "static_ram_bytes");
    }
    std::vector<std::string> all;
    std::ranges::transform(libraries.values(), std::back_inserter(all), library_in_words);
    return all;
}

}  // namespace

Grid codec_grid(const results::ResultFile& file) {
    Grid grid{{{"Case", Content::name},
               {"Library", Content::name},
               {cost_heading(file)},
               {"Encoded"},
               {"Heap"},
               {"Stack"},
               {"Flash"},
               {"Notes", Content::prose}},
              {}};
    // The libraries that serve one case stand together.
    Groups<std::vector<const Row*>> cases;
    for (const Row& row : file.rows) {
        if (results::is_of_a_codec_library(row)) cases[case_name(row)].push_back(&row);
    }
    for (const std::vector<const Row*>& rivals : cases.values()) {
        for (const Row* row : rivals) {
            grid.lines.push_back({{{case_name(*row)},
                                   {row->provider},
                                   headed_cost_cell(*row),
                                   bytes_cell(results::encoded_bytes(*row)),
                                   count_cell(row->heap_peak),
                                   count_cell(row->stack),
                                   bytes_cell(results::flash_bytes(*row)),
                                   {codec_notes(*row)}},
                                  row});
        }
    }
    return grid;
}

std::string codec_legend(const results::ResultFile& file) {
    const std::vector<std::string> libraries = codec_libraries_of(file);
    if (libraries.empty()) return "";
    return fmt::format(
        "Encoded is the message's size, and flash is the library's code{}, without the C library. "
        "Both are bytes. Libraries: {}.",
        file.run.evidence == Evidence::host ? " for this PC" : "", fmt::join(libraries, ", "));
}

}  // namespace espbench::report
