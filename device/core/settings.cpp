#include "core/settings.hpp"

#include <algorithm>

#include "core/fixed_vector.hpp"
#include "core/port.hpp"

namespace espbench::settings {
namespace {

constexpr std::size_t kMaxNameLength = 15;

struct Override {
    Text<kMaxNameLength> name;
    Buffer value;
};

FixedVector<Override, 24> overrides;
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

Status override_for_this_run(const char* name, Buffer value) {
    Override* entry = find_override(name);
    if (entry == overrides.end()) {
        EB_TRY(require(!overrides.full(), "changing a setting", "too many are overridden"));
        overrides.push_back({Text<kMaxNameLength>(name), {}});
    }
    entry->value = std::move(value);
    return {};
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
