#include "console/set_command.hpp"

#include <algorithm>
#include <array>

#include "console/result_commands.hpp"
#include "console/secrets.hpp"
#include "core/access_settings.hpp"
#include "core/lab_ports.hpp"
#include "core/port.hpp"
#include "core/row.hpp"
#include "core/sampler.hpp"
#include "core/settings.hpp"
#include "core/storage_settings.hpp"

namespace espbench::console {
namespace {

using Value = Text<80>;

struct Setting {
    std::string_view name;
    std::string_view meaning;
    Value (*get)(const Session&);
    Status (*change)(Session&, std::string_view);
};

Value get_samples(const Session& session) {
    return session.samples == 0 ? Value("auto") : Value(session.samples);
}

Status change_samples(Session& session, std::string_view value) {
    static_assert(kMaxSamples == 1000);
    const auto count = equals_ignoring_case(value, "quick")
                           ? kQuickSamples
                           : parse_number<std::uint32_t>(value).value_or(0);
    EB_TRY(require((count >= 1 && count <= kMaxSamples) || equals_ignoring_case(value, "auto"),
                   nullptr, "samples takes auto, quick, or a number from 1 to 1000"));
    session.samples = count;
    return {};
}

Value get_provider(const Session& session) {
    return Value(session.library == nullptr ? "all" : session.library->name());
}

Status change_provider(Session& session, std::string_view value) {
    const auto libraries = crypto::providers();
    const auto named = std::ranges::find_if(libraries, [&](const crypto::Provider* library) {
        return equals_ignoring_case(library->name(), value);
    });
    EB_TRY(require(named != libraries.end() || equals_ignoring_case(value, "all"), nullptr,
                   "provider takes all, or a library that 'info' names"));
    session.library = named == libraries.end() ? nullptr : *named;
    return {};
}

Value get_echo(const Session& session) {
    return Value(session.editor.echoes() ? "on" : "off");
}

Status change_echo(Session& session, std::string_view value) {
    const bool on = equals_ignoring_case(value, "on");
    EB_TRY(require(on || equals_ignoring_case(value, "off"), nullptr, "echo takes on or off"));
    session.editor.set_echo(on);
    return {};
}

Value get_lab(const Session& /*session*/) {
    const auto stored = settings::get_text(setting::kLab);
    return Value(stored && !stored->empty() ? stored->view() : "none");
}

Status change_lab(Session& /*session*/, std::string_view value) {
    settings::TextValue address(value);
    if (value.find(':') == std::string_view::npos) address.print(':', kLabFirstPort);
    EB_TRY(require(!address.full() && parse_host_and_port(address).has_value(), nullptr,
                   "lab takes HOST or HOST:PORT"));
    return port::store(setting::kLab, bytes_of(address));
}

constexpr auto kSettings = std::to_array<Setting>({
    {"samples", "samples of each case: auto, quick or a number", get_samples, change_samples},
    {"provider", "the crypto library to measure, or all", get_provider, change_provider},
    {"echo", "off for a terminal that shows what is typed by itself", get_echo, change_echo},
    {"lab", "where 'espbench lab' listens; kept across restarts", get_lab, change_lab},
});

void show(Session& session, const Setting& setting) {
    session.out.print("  ", Column{setting.name, -15}, Column{setting.get(session), -22}, ' ',
                      setting.meaning, '\n');
}

void show(Session& session, const setting::AccessSetting& setting) {
    const auto stored = settings::get_text(setting.name);
    std::string_view value = stored && !stored->empty() ? stored->view() : "";
    if (!value.empty() && setting.form == setting::AccessSetting::Form::secret) value = "(hidden)";
    session.out.print("  ", Column{setting.name, -15}, Column{value.empty() ? "none" : value, -22},
                      ' ', setting.meaning, '\n');
}

Status change(Session& session, const Setting& setting, std::string_view value) {
    return setting.change(session, value);
}

Status change(Session& session, const setting::AccessSetting& setting, std::string_view value) {
    EB_TRY(setting.check(value));
    EB_TRY(port::store(setting.name, bytes_of(value)));
    // The table knows a row by its case's place, which these settings can move.
    if (setting.rule != nullptr && session.table.size() != 0) reset(session, {});
    return {};
}

// Returns false if `table` has no such setting.
bool set_in(const auto& table, Session& session, Words words) {
    const auto setting = std::ranges::find_if(
        table, [&](const auto& known) { return equals_ignoring_case(known.name, words[0]); });
    if (setting == table.end()) return false;
    const Status changed = words.size() == 1 ? Status{} : change(session, *setting, words[1]);
    if (changed) {
        show(session, *setting);
    } else {
        session.complain(changed.error());
    }
    return true;
}

}  // namespace

bool is_session_setting(std::string_view name) {
    return std::ranges::any_of(
        kSettings, [&](const Setting& known) { return equals_ignoring_case(known.name, name); });
}

void set(Session& session, Words words) {
    if (words.empty()) {
        for (const Setting& setting : kSettings) show(session, setting);
        for (const auto& table : {setting::access_settings(), setting::storage_settings()}) {
            for (const setting::AccessSetting& setting : table) show(session, setting);
        }
        return;
    }
    if (set_in(kSettings, session, words) || set_in(setting::access_settings(), session, words) ||
        set_in(setting::storage_settings(), session, words))
        return;
    session.out.print("error: unknown setting '", without_value(words[0]),
                      "'. Type 'set' for the list.\n");
}

}  // namespace espbench::console
