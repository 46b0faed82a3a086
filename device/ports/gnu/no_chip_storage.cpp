#include "storage/media.hpp"

namespace espbench::port {
namespace {

constexpr Error kNeedsBoard = unsupported("this needs a board, for ESP-IDF and a chip's flash");

}  // namespace

Result<Flash*> scratch_flash() {
    return kNeedsBoard;
}

Result<Owned<Flash>> level_wear() {
    return kNeedsBoard;
}

Result<Owned<storage::KeyValues>> open_empty_nvs() {
    return kNeedsBoard;
}

Result<Owned<storage::Folder>> open_card(const CardWiring& /*wiring*/, std::uint32_t /*mhz*/) {
    return kNeedsBoard;
}

}  // namespace espbench::port
