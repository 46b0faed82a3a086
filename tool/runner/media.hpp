// What the storage cases write to, as the user has named it, and what they are told beforehand.
#pragma once

#include <string>
#include <vector>

#include "link/device.hpp"

namespace espbench::runner {

// Each is empty unless it was given. core/storage_settings.hpp has the rules of a board's.
struct MediaOptions {
    std::string folder;
    std::string card;
    std::string card_mhz;
    std::string media;

    // By the device's names for them, with the folder as an absolute path.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> settings() const;
};

// Throws BadInput for an option that the device cannot follow, since its figures would then be
// taken for those of the medium that was named.
void lend_media(const MediaOptions& options, link::Device& device);

// How much the cases will write, and where. Empty if they write nothing that lasts.
std::string notice_of_writing(const std::vector<link::CaseEntry>& cases,
                              const MediaOptions& options, const results::Run& run,
                              std::uint32_t samples);

}  // namespace espbench::runner
