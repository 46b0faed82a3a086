#include "runner/media.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "core/storage_settings.hpp"
#include "core/writing_plan.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::runner {

std::vector<std::pair<std::string, std::string>> MediaOptions::settings() const {
    std::vector<std::pair<std::string, std::string>> given{
        {setting::kFolder, folder.empty() ? "" : std::filesystem::canonical(folder).string()},
        {setting::kCard, card},
        {setting::kCardMhz, card_mhz},
        {setting::kMedia, media}};
    std::erase_if(given, [](const auto& each) { return each.second.empty(); });
    return given;
}

void lend_media(const MediaOptions& options, link::Device& device) {
    const results::Run& run = device.description();
    for (const auto& [name, value] : options.settings()) {
        if (name == setting::kFolder && run.evidence != Evidence::host)
            throw BadInput("--dir is a folder of this PC. For a board, try --card or --medium.");
        if (name != setting::kFolder && !is_of_a_chip(run))
            throw BadInput(fmt::format("--{} needs a board. On this PC, try --dir.", name));
        device.lend(name, value);
    }
}

std::string notice_of_writing(const std::vector<link::CaseEntry>& cases,
                              const MediaOptions& options, const results::Run& run,
                              std::uint32_t samples) {
    if (run.evidence != Evidence::host && !is_of_a_chip(run)) return "";
    WritingPlan plan(samples);
    for (const link::CaseEntry& entry : cases) {
        const results::Traits& traits = entry.traits;
        if (traits.role == Role::update && is_of_a_chip(run)) plan.add_update(traits.size);
        if (!has(entry.needs, Needs::medium)) continue;
        plan.add({.action = traits.action, .mode = traits.mode, .size = traits.size},
                 entry.variant);
    }
    Text<1000> notice;
    plan.describe(printable(options.folder.empty() ? os::state_folder().string() : options.folder),
                  notice);
    return notice.empty() ? "" : wrap("", std::string(notice.view()));
}

}  // namespace espbench::runner
