// What an engine keeps across restarts (RFC 3414 §2.2).
#pragma once

#include <cstdint>

#include "core/owned.hpp"
#include "core/result.hpp"
#include "protocols/snmp/message.hpp"
#include "protocols/snmp/user.hpp"

namespace espbench::snmp {

// The private enterprise number that RFC 5612 sets aside for examples. A product puts its own here.
inline constexpr std::uint32_t kEnterprise = 32473;

// The count stays here once it gets here, and then no authenticated message is timely.
inline constexpr std::int32_t kLastBoot = ber::kMaxInteger;

// One record, because the users' keys and the count mean nothing under another ID.
struct Engine {
    Octets<kMaxEngineIdSize> id{};
    std::int32_t boots = 0;
    Users users{};
};

// With a random ID, no boots and no users.
Result<Engine> new_engine();

Result<Buffer> encode_engine(const Engine& engine);
Result<Engine> decode_engine(Bytes record);

// In the port's storage. Loading gives nothing if none was ever stored.
Result<std::optional<Engine>> load_engine();
Status store_engine(const Engine& engine);

// Counts a start and stores the count. It must succeed before the first message is served, or what
// was recorded during the last start could be replayed in this one.
Status count_boot(Engine& engine);

}  // namespace espbench::snmp
