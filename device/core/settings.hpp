// Named values: stored ones, and in front of them overrides that last for one run of the tool.
// Names are those of port::store(). For the main task only.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"
#include "core/text.hpp"

namespace espbench::settings {

inline constexpr std::size_t kMaxValueSize = std::size_t{32} * 1024;
using TextValue = Text<263>;  // A host name and a port.

bool is_valid_name(std::string_view name);

// Empty if there is none.
Result<Buffer> get(const char* name);
Result<TextValue> get_text(const char* name);

Status override_for_this_run(const char* name, Buffer value);
// An override alone, until it next changes. It allocates nothing.
Bytes lent(const char* name);

// Deep sleep forgets the overrides, so they lie in storage for that long, and are then wiped.
Status keep_overrides_through_sleep();
Status recall_overrides();
bool are_overrides_kept();
Status wipe_kept_overrides();

// Drops the overrides. It is called when the tool greets the device or leaves, and when a person
// types a command, so that what one run was told, or has found out, does not reach the next.
void begin_run();
// Changes with each begin_run().
std::uint32_t run_number();

// A peer that has been silent is not waited for again while this number stays. It changes with each
// run, and whenever there is a reason to hope, such as a new connection to the network.
std::uint32_t contact_round();
void begin_contact_round();

}  // namespace espbench::settings
