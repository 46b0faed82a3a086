#include "advice/findings/storage/media.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/result.hpp"
#include "core/storage_settings.hpp"
#include "results/storage.hpp"
#include "support/groups.hpp"

namespace espbench::advice::findings::storage {
namespace {

std::string name_of_medium(const Row& row) {
    const std::string kind = results::medium_of(row).kind;
    if (kind == kFolderVariant) {
        const std::string system = results::find_named(row.conditions, "file_system").value_or("");
        return system.find("tmpfs") == std::string::npos ? "the PC's folder"
                                                         : "the PC's folder in RAM";
    }
    if (kind == kFlashFatVariant) return "flash with FAT";
    if (kind == kFlashLittlefsVariant) return "flash with LittleFS";
    const auto mhz = results::bus_mhz(row);
    if (card_bus_named(kind).empty() || !mhz)
        return "the " + (kind.empty() ? "medium" : row.variant);
    return fmt::format("the SD card ({}, {})", card_bus_named(kind), clock_in_words(*mhz));
}

// A PC's times are true of its own folder, and of nothing else.
bool has_true_times(const Row& row, const results::Run& run) {
    const Worth worth = worth_of(run);
    return row.variant == kFolderVariant ? worth == Worth::pc_time : tells_a_chips_time(worth);
}

std::vector<Medium> medium_for_each_variant(const results::ResultFile& file) {
    Groups<Medium> by_variant;
    for (const Row& row : file.rows) {
        const bool is_timed = row.status == Outcome::ok && row.unit == Unit::ns;
        if (!results::is_of_a_file(row) || !has_true_times(row, file.run) ||
            !(is_timed || is_a_fault(row)))
            continue;
        Medium& medium = by_variant[row.variant];
        medium.kind = results::medium_of(row).kind;
        if (medium.rows.empty()) medium.name = name_of_medium(row);
        if (is_timed) medium.rows.push_back(&row);
        medium.faults += is_timed ? 0 : 1;
    }
    return std::move(by_variant.values());
}

void mark_a_loggers(std::vector<Medium>& media, const results::Run& run) {
    Medium* fastest = nullptr;
    double best = 0;
    for (Medium& medium : media) {
        const Curve appends = appends_by_block(medium, run);
        // One row says nothing of how to write.
        if (medium.kind == kFolderVariant || medium.faults != 0 || appends.size() < 2) continue;
        for (const Point& point : appends) {
            if (point.rate.value > best) fastest = &medium;
            best = std::max(best, point.rate.value);
        }
    }
    if (fastest != nullptr) fastest->is_a_loggers = true;
}

}  // namespace

std::string Medium::place() const {
    return (kind == kFolderVariant || kind.starts_with("flash-") ? "In " : "On ") + name;
}

std::vector<Medium> media_of(const Figures& figures) {
    Groups<Medium> by_kind;
    const auto cases_of = [](const Medium& medium) { return medium.rows.size() + medium.faults; };
    for (const Medium& medium : medium_for_each_variant(figures.file())) {
        Medium& fullest = by_kind[medium.kind];
        if (cases_of(medium) > cases_of(fullest)) fullest = medium;
    }
    mark_a_loggers(by_kind.values(), figures.run());
    return std::move(by_kind.values());
}

Curve writes_by_block(const Medium& medium, const results::Run& run, std::string_view mode) {
    Curve curve = appends_by_block(medium, run);
    std::erase_if(curve, [&](const Point& point) { return point.row->traits.mode != mode; });
    return curve;
}

Curve appends_by_block(const Medium& medium, const results::Run& run) {
    return curve_of(medium.rows, run, [](const Row& row) -> std::optional<double> {
        const bool appends = row.traits.mode == "sequential" || results::bytes_between_flushes(row);
        if (row.traits.action != "write" || !appends) return std::nullopt;
        return row.traits.size;
    });
}

bool is_a_fault(const Row& row) {
    return row.status == Outcome::failed &&
           row.reason.find(out_of_memory(nullptr).cause) == std::string::npos;
}

std::string_view card_bus_named(std::string_view kind) {
    if (kind == "sdspi") return "SPI";
    return kind == "sdmmc" ? "SDMMC" : "";
}

std::string clock_in_words(double mhz) {
    return fmt::format("{:.3g} MHz", mhz);
}

}  // namespace espbench::advice::findings::storage
