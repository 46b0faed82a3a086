#include "advice/check/flash_times.hpp"

#include "advice/check/datasheets.hpp"
#include "core/flash.hpp"

namespace espbench::advice {
namespace {

// In ns for each byte. The flash's own row comes before an update's phase, which holds more.
std::optional<Bounded> measured_per_byte(const results::ResultFile& board, const char* action,
                                         const char* phase) {
    std::optional<Bounded> of_an_update;
    for (const results::Row& row : board.rows) {
        if (row.status != Outcome::ok || row.unit != Unit::ns || row.traits.size == 0 ||
            !(row.median > 0.0))
            continue;
        if (row.traits.fits({.role = Role::storage, .protocol = "flash", .action = action}))
            return scaled_by(bounded_sustained_cost(row, board.run), 1.0 / row.traits.size);
        const auto part = results::find_named(row.phases, phase);
        if (row.traits.role == Role::update && part > 0.0 && !of_an_update) {
            of_an_update =
                scaled_by(bounded_cost(row, board.run), *part / *row.median / row.traits.size);
        }
    }
    return of_an_update;
}

}  // namespace

Download::Flash flash_times(const results::Chip& chip, const results::ResultFile* board) {
    const bool is_measured = board != nullptr && board->run.evidence == Evidence::silicon;
    const auto time_of = [&](const char* name, const char* action, const char* phase,
                             double bytes) {
        if (const auto own = is_measured ? measured_per_byte(*board, action, phase) : std::nullopt)
            return Premise{scaled_by(*own, bytes), std::string(name_of(Evidence::silicon))};
        const Premise rated = datasheet_figure(name, chip);
        return Premise{scaled_by(rated.figure, 1e6), rated.basis};
    };
    return {time_of("sector_ms", "erase", "erasing", kSectorBytes),
            time_of("page_ms", "write", "writing", kPageBytes)};
}

}  // namespace espbench::advice
