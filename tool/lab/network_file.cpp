#include "lab/network_file.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/access_settings.hpp"
#include "core/lab_ports.hpp"
#include "core/row.hpp"
#include "lab/certificates.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"
#include "support/plain_text.hpp"
#include "support/strings.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxFileSize = 65536;
constexpr const char* kCaFile = "radius-ca";
constexpr const char* kCertificateFile = "radius-cert";
constexpr const char* kKeyFile = "radius-key";
constexpr std::array<std::string_view, 3> kFileNames{kCaFile, kCertificateFile, kKeyFile};

bool names_a_file(std::string_view name) {
    return std::ranges::count(kFileNames, name) != 0;
}

// Blanks around a choice or a host mean nothing. Those around anything else may.
std::string_view as_meant(std::string_view name, std::string_view value) {
    using Form = setting::AccessSetting::Form;
    const auto all = setting::access_settings();
    const auto known = std::ranges::find(all, name, &setting::AccessSetting::name);
    if (known == all.end()) return trim(value).empty() ? "" : value;
    const bool is_host = known->form == Form::address || name == setting::kTimeServer ||
                         name == setting::kRadiusServerName;
    return is_host || known->form == Form::choice ? trim(value) : value;
}

// What in a value may be an editor's or another format's. Empty if nothing is.
std::string_view doubtful_part_of(std::string_view value) {
    if (value.find(" #") != std::string_view::npos) return "its '#' and what follows";
    if (value.starts_with(' ') || value.ends_with(' ')) return "the space at its start or end";
    if (value.find(kNoBreakSpace) != std::string_view::npos) return "its no-break space";
    const bool starts_with_quote = value.starts_with('"') || value.starts_with('\'');
    if (starts_with_quote && value.size() > 1 && value.back() == value.front())
        return "the quotes around it";
    return "";
}

// Empty if there is nothing wrong.
std::string complaint_about(std::string_view name, std::string_view value) {
    if (names_a_file(name)) return "";
    if (name == setting::kLabSecret && value.find('\\') != std::string_view::npos)
        return "lab-secret: FreeRADIUS cannot be given a backslash in a shared secret";
    std::vector<std::string_view> names(kFileNames.begin(), kFileNames.end());
    for (const setting::AccessSetting& known : setting::access_settings()) {
        names.emplace_back(known.name);
        if (name != known.name) continue;
        StringWriter complaint;
        if (const Status checked = known.check(value); !checked)
            describe(checked.error(), complaint);
        return complaint.text();
    }
    return fmt::format("expected NAME=VALUE, with no space around '=', for one of {}",
                       fmt::join(names, ", "));
}

void require_companions(const Settings& settings, const fs::path& path) {
    for (const auto& [name, companion] : {std::pair{setting::kRadius, setting::kRadiusSecret},
                                          {setting::kRadius, kCaFile},
                                          {kCaFile, setting::kRadiusServerName},
                                          {setting::kRadiusServerName, kCaFile},
                                          {kCertificateFile, kKeyFile},
                                          {kKeyFile, kCertificateFile}}) {
        if (!value_or(settings, name, "").empty() && value_or(settings, companion, "").empty())
            throw BadInput(fmt::format("'{}' sets {}, which needs {} too. Add that line.",
                                       path.string(), name, companion));
    }
}

std::string_view key_type_of(EVP_PKEY* key, const fs::path& path) {
    if (EVP_PKEY_is_a(key, "RSA") == 1 && EVP_PKEY_get_bits(key) == 2048) return "rsa2048";
    if (curve_of(key) == "prime256v1") return "p256";
    throw BadInput(
        fmt::format("the key in '{}' fits no EAP-TLS case. Try RSA-2048 or P-256.", path.string()));
}

// Blanks around a file's name count only if a file has them. Empty if the setting is.
fs::path file_named(const Settings& settings, std::string_view name, const fs::path& folder) {
    const std::string value = value_or(settings, name, "");
    if (value.empty()) return {};
    std::error_code absent;
    return fs::exists(folder / value, absent) ? folder / value : folder / trim(value);
}

// Replaces the names of files, which are relative to `folder`, with what the device needs of them.
void load_files(Settings& settings, const fs::path& folder) {
    const fs::path ca = file_named(settings, kCaFile, folder);
    const fs::path certificate = file_named(settings, kCertificateFile, folder);
    const fs::path key = file_named(settings, kKeyFile, folder);
    for (const std::string_view name : kFileNames) settings.erase(std::string(name));
    if (!ca.empty()) settings[setting::kRadiusCa] = to_der(read_chain(ca));
    if (certificate.empty()) return;
    const Identity client = read_identity(certificate, key);
    const auto name = [type = key_type_of(client.key.get(), key)](std::string_view prefix) {
        return fmt::format("{}{}{}", prefix, setting::kOwnMark, type);
    };
    settings[name(setting::kCertificatePrefix)] = to_der(client.chain);
    settings[name(setting::kKeyPrefix)] = to_der(client.key.get());
}

}  // namespace

Settings parse_network_file(std::string_view bytes, const fs::path& path,
                            std::vector<std::string>* warnings) {
    const auto text = plain_text(bytes);
    if (!text) throw BadInput(fmt::format("cannot read '{}': {}.", path.string(), kNotUtf16));
    Settings settings;
    std::string_view rest = *text;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        std::string_view line = take_until(rest, '\n');
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (line.empty() || line.starts_with('#')) continue;
        const std::string place = fmt::format("'{}', line {}", path.string(), number);
        if (line.find('\0') != std::string_view::npos) {
            throw BadInput(fmt::format(
                "{}: it has a NUL, as UTF-16 with no byte-order mark does. Save the file as UTF-8.",
                place));
        }
        const std::string_view name =
            line.find('=') != std::string_view::npos ? take_until(line, '=') : "";
        const std::string_view value = as_meant(name, line);
        std::string complaint = complaint_about(name, value);
        if (complaint.empty() && !settings.emplace(name, value).second)
            complaint = fmt::format("{} is set twice", name);
        if (!complaint.empty()) throw BadInput(fmt::format("{}: {}.", place, complaint));
        const std::string_view doubtful = names_a_file(name) ? "" : doubtful_part_of(value);
        if (warnings != nullptr && !doubtful.empty())
            warnings->push_back(
                fmt::format("{}: the value of {} includes {}.", place, name, doubtful));
    }
    require_companions(settings, path);
    load_files(settings, path.parent_path());
    return settings;
}

Settings read_network_file(const fs::path& path) {
    const fs::path file = path.empty() ? os::state_folder() / "network.conf" : path;
    if (path.empty() && !fs::exists(file)) return {};
    std::vector<std::string> warnings;
    Settings settings = parse_network_file(read_file(file, kMaxFileSize), file, &warnings);
    for (const std::string& warning : warnings) fmt::print(stderr, "Warning: {}\n", warning);
    return settings;
}

std::string value_or(const Settings& settings, std::string_view name, std::string_view otherwise) {
    const auto found = settings.find(name);
    return found == settings.end() || found->second.empty() ? std::string(otherwise)
                                                            : found->second;
}

}  // namespace espbench::lab
