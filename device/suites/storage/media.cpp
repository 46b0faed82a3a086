// Which cases each medium gets, and how a case comes by its medium.
#include "storage/media.hpp"

#include <array>

#include "core/settings.hpp"
#include "storage/file_systems.hpp"
#include "suites/storage/families.hpp"
#include "suites/storage/files.hpp"

namespace espbench::suites {
namespace {

using Measure = FunctionRef<Status(Bench&, const Traits&)>;

enum class Extent : std::uint8_t {
    all,
    headline,  // For the further clocks of a sweep.
    one,       // To carry the reason why the medium cannot be had.
};

void declare(Catalog& catalog, std::string_view variant, Extent extent, Measure measure) {
    catalog.set_needs(extent == Extent::one ? Needs::nothing : Needs::medium);
    static constexpr auto kBlocks =
        std::to_array<std::uint32_t>({512, 1024, 4096, 16384, 32768, 65536});
    // A narrower extent has only the size `headline`, and none past `narrowest` has that.
    const auto add = [&](std::string_view name, std::string_view action, std::string_view mode,
                         Catalog::Sizes sizes, Extent narrowest = Extent::all,
                         std::uint32_t headline = 0) {
        const Traits traits{
            .role = Role::storage, .protocol = "file", .action = action, .mode = mode};
        for (const std::uint32_t size : sizes) {
            if (extent != Extent::all && (extent > narrowest || size != headline)) continue;
            catalog.add_variant(CaseId("storage.file.", name), traits, size, variant,
                                Effort::on_request,
                                [&](Bench& bench) { return measure(bench, traits); });
        }
    };
    add("write.sequential", "write", "sequential", kBlocks, Extent::one, 32768);
    add("write.random", "write", "random", kBlocks);
    add("read.sequential", "read", "sequential", kBlocks, Extent::headline, 32768);
    add("read.random", "read", "random", kBlocks);
    add("write.durable", "write", "durable", kBlocks, Extent::headline, 4096);
    add("modify.random", "modify", "random", std::to_array<std::uint32_t>({512, 4096}));
    for (unsigned interval = 1; interval <= 128; interval *= 2) {
        const Text<15> mode("flush-every-", interval);
        add(mode, "write", mode, std::to_array<std::uint32_t>({4096}));
    }
    add("list-100", "list", "", std::to_array<std::uint32_t>({0}));
}

Status measure_in(storage::Folder& folder, std::string_view medium, Bench& bench,
                  const Traits& traits) {
    bench.probe().note("medium", medium);
    if (folder.bus_bits() != 0) bench.probe().note("bus_bits", folder.bus_bits());
    const Status status =
        measure_file(bench, traits, {folder, limits_of(medium, bench.samples_asked())});
    if (!status) return folder.explain(status.error());
    if (folder.bus_khz() != 0) bench.add_counter("bus_khz", folder.bus_khz());
    return {};
}

Status measure_on_folder(Bench& bench, const Traits& traits) {
    return measure_in(*EB_TRY(port::open_folder()), kFolderVariant, bench, traits);
}

// Each case formats the partition, so none finds what another has left.
Status measure_on_flash(std::string_view variant, Bench& bench, const Traits& traits) {
    const bool is_fat = variant == kFlashFatVariant;
    const Owned<Flash> levelled = is_fat ? EB_TRY(port::level_wear()) : nullptr;
    storage::CountedFlash flash(is_fat ? *levelled : *EB_TRY(port::scratch_flash()));
    // Every flush erases FAT's tables, so they lie elsewhere in each case.
    static unsigned cases = 0;
    const auto tables_at = static_cast<std::uint16_t>(1 + 4 * (cases++ % 16));
    EB_TRY(is_fat ? storage::format_fat(flash, tables_at) : storage::format_littlefs(flash));
    const auto volume = EB_TRY(is_fat ? storage::mount_fat(flash) : storage::mount_littlefs(flash));
    bench.probe().note("medium", variant);
    const Status measured =
        measure_file(bench, traits, {*volume, limits_of(variant, bench.samples_asked()), &flash});
    if (!measured) EB_TRY(flash.refusal());
    return measured;
}

void declare_refusal(Catalog& catalog, std::string_view variant, const Error& why) {
    declare(catalog, variant, Extent::one,
            [&](Bench& /*bench*/, const Traits& /*traits*/) { return Status(why); });
}

// Returns why it has declared nothing.
Status declare_card(Catalog& catalog) {
    const settings::TextValue text = EB_TRY(settings::get_text(setting::kCard));
    if (text.empty())
        return unsupported("no card is set: give its pins with --card, or 'set card'");
    const CardWiring wiring = EB_TRY(parse_card(text));
    const CardClocks clocks =
        EB_TRY(parse_card_clocks(EB_TRY(settings::get_text(setting::kCardMhz))));
    for (const std::uint8_t mhz : clocks) {
        declare(catalog, Text<15>(wiring.bus(), '-', +mhz, "mhz"),
                mhz == clocks[0] ? Extent::all : Extent::headline,
                [&](Bench& bench, const Traits& traits) -> Status {
                    return measure_in(*EB_TRY(port::open_card(wiring, mhz)), wiring.bus(), bench,
                                      traits);
                });
    }
    return {};
}

// Unless the user says otherwise, a board with a card spares its flash.
Result<MediaChoice> chosen_media() {
    const settings::TextValue named = EB_TRY(settings::get_text(setting::kMedia));
    if (!trim(named).empty()) return parse_media(named);
    return parse_media(EB_TRY(settings::get_text(setting::kCard)).empty() ? "all" : "card");
}

Status declare_board(Catalog& catalog) {
    const MediaChoice choice = EB_TRY(chosen_media());
    if (choice.card) {
        if (const Status declared = declare_card(catalog); !declared)
            declare_refusal(catalog, "card", declared.error());
    }
    for (const auto& [variant, is_chosen] : {std::pair{kFlashFatVariant, choice.flash_fat},
                                             {kFlashLittlefsVariant, choice.flash_littlefs}}) {
        if (!is_chosen) continue;
        declare(catalog, variant, port::scratch_flash() ? Extent::all : Extent::one,
                [name = variant](Bench& bench, const Traits& traits) {
                    return measure_on_flash(name, bench, traits);
                });
    }
    return {};
}

}  // namespace

void media_cases(Catalog& catalog) {
    switch (port::media()) {
        case storage::Media::folder:
            return declare(catalog, kFolderVariant, Extent::all,
                           [](Bench& bench, const Traits& traits) {
                               return measure_on_folder(bench, traits);
                           });
        case storage::Media::none:
            return declare(catalog, "", Extent::all,
                           [](Bench& /*bench*/, const Traits& /*traits*/) {
                               return Status(unsupported(
                                   "it is the speed of a real medium: this needs a board or a PC"));
                           });
        case storage::Media::card_and_flash:
            if (const Status declared = declare_board(catalog); !declared)
                declare_refusal(catalog, "", declared.error());
    }
}

}  // namespace espbench::suites
