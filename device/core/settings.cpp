#include "core/settings.hpp"

#include <algorithm>

#include "core/fixed_vector.hpp"
#include "core/port.hpp"

namespace espbench::settings {
namespace {

constexpr std::size_t kMaxNameLength = 15;
// Holds "NAME SIZE VALUE" for each override, and then a space, so that it is never empty.
constexpr const char* kSleepingLoans = "sleeping-loans";

struct Override {
    Text<kMaxNameLength> name;
    Buffer value;
};

FixedVector<Override, 36> overrides;
std::uint32_t runs = 0;
std::uint32_t contact_rounds = 0;

Override* find_override(std::string_view name) {
    return std::ranges::find(overrides, name,
                             [](const Override& entry) { return entry.name.view(); });
}

}  // namespace

bool is_valid_name(std::string_view name) {
    return !name.empty() && name.size() <= kMaxNameLength &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") ==
               std::string_view::npos;
}

Result<Buffer> get(const char* name) {
    const Override* found = find_override(name);
    if (found == overrides.end()) return port::load(name);
    return Buffer::copy_of(found->value);
}

Result<TextValue> get_text(const char* name) {
    const Buffer value = EB_TRY(get(name));
    return TextValue(text_of(value));
}

Bytes lent(const char* name) {
    const Override* found = find_override(name);
    return found == overrides.end() ? Bytes() : Bytes(found->value);
}

Status override_for_this_run(const char* name, Buffer value) {
    Override* entry = find_override(name);
    if (entry == overrides.end()) {
        EB_TRY(require(!overrides.full(), "changing a setting", "too many are overridden"));
        overrides.push_back({Text<kMaxNameLength>(name), {}});
    }
    entry->value = std::move(value);
    return {};
}

Status keep_overrides_through_sleep() {
    const auto heading = [](const Override& entry) {
        return Text<kMaxNameLength + 8>(entry.name, ' ', entry.value.size(), ' ');
    };
    std::size_t size = 1;
    for (const Override& entry : overrides) size += heading(entry).size() + entry.value.size();
    const Buffer record = EB_TRY(Buffer::zeroed(size));
    auto* end = record.begin();
    for (const Override& entry : overrides) {
        end = std::ranges::copy(bytes_of(heading(entry)), end).out;
        end = std::ranges::copy(entry.value, end).out;
    }
    *end = ' ';
    return port::store(kSleepingLoans, record);
}

Status recall_overrides() {
    const Buffer record = EB_TRY(port::load(kSleepingLoans));
    for (std::string_view rest = text_of(record); rest.size() > 1;) {
        const Text<kMaxNameLength> name(take_until(rest, ' '));
        const auto size = parse_number<std::size_t>(take_until(rest, ' '));
        EB_TRY(require(size && *size < rest.size(), "recalling the settings", "they are damaged"));
        EB_TRY(override_for_this_run(name.c_str(),
                                     EB_TRY(Buffer::copy_of(bytes_of(rest.substr(0, *size))))));
        rest.remove_prefix(*size);
    }
    return {};
}

bool are_overrides_kept() {
    const auto record = port::load(kSleepingLoans);
    return record && record->size() != 0;
}

Status wipe_kept_overrides() {
    return port::store(kSleepingLoans, {});
}

void begin_run() {
    overrides = {};
    ++runs;
    begin_contact_round();
}

std::uint32_t run_number() {
    return runs;
}

std::uint32_t contact_round() {
    return contact_rounds;
}

void begin_contact_round() {
    ++contact_rounds;
}

}  // namespace espbench::settings
