// The real media, which a port provides. Each function is unsupported where there is no such thing.
#pragma once

#include <cstdint>

#include "core/flash.hpp"
#include "core/storage_settings.hpp"
#include "storage/volume.hpp"

namespace espbench {
namespace storage {

// A folder of our own among the user's files. Opening it sweeps away what a crash has left, and
// destroying it removes it.
class Folder : public Volume {
public:
    // The medium's own account of why a call failed, where it can tell more than the call did.
    [[nodiscard]] virtual Error explain(const Error& error) const { return error; }
    // A card's real clock and its data lines in use, or 0.
    [[nodiscard]] virtual std::uint32_t bus_khz() const { return 0; }
    [[nodiscard]] virtual unsigned bus_bits() const { return 0; }
};

// ESP-IDF's NVS. A value is stored when put() returns.
class KeyValues : public Interface {
public:
    virtual Status put(const char* key, Bytes value) = 0;
    virtual Status get(const char* key, MutableBytes value) = 0;
};

enum class Media : std::uint8_t { none, folder, card_and_flash };

}  // namespace storage

namespace port {

storage::Media media();

// In the PC's folder that the setting names.
Result<Owned<storage::Folder>> open_folder();
// It never formats the card.
Result<Owned<storage::Folder>> open_card(const CardWiring& wiring, std::uint32_t mhz);

// Each takes scratch_flash() over, and keeps to its limit of erases.
Result<Owned<Flash>> level_wear();
Result<Owned<storage::KeyValues>> open_empty_nvs();

}  // namespace port
}  // namespace espbench
