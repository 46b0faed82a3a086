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
#include "support/strings.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxFileSize = 65536;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr const char* kCaFile = "radius-ca";
constexpr const char* kCertificateFile = "radius-cert";
constexpr const char* kKeyFile = "radius-key";
constexpr std::array<std::string_view, 3> kFileNames{kCaFile, kCertificateFile, kKeyFile};

// Empty if there is nothing wrong.
std::string complaint_about(std::string_view name, std::string_view value) {
    if (std::ranges::count(kFileNames, name) != 0) return "";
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
    std::array<char, 32> curve{};
    EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr);
    if (std::string_view(curve.data()) == "prime256v1") return "p256";
    throw BadInput(
        fmt::format("the key in '{}' fits no EAP-TLS case. Try RSA-2048 or P-256.", path.string()));
}

// Replaces the names of files, which are relative to `folder`, with what the device needs of them.
void load_files(Settings& settings, const fs::path& folder) {
    const std::string ca = value_or(settings, kCaFile, "");
    const std::string certificate = value_or(settings, kCertificateFile, "");
    const fs::path key = folder / value_or(settings, kKeyFile, "");
    for (const std::string_view name : kFileNames) settings.erase(std::string(name));
    if (!ca.empty()) settings[setting::kRadiusCa] = to_der(read_chain(folder / ca));
    if (certificate.empty()) return;
    const Identity client = read_identity(folder / certificate, key);
    const auto name = [type = key_type_of(client.key.get(), key)](std::string_view prefix) {
        return fmt::format("{}{}{}", prefix, setting::kOwnMark, type);
    };
    settings[name(setting::kCertificatePrefix)] = to_der(client.chain);
    settings[name(setting::kKeyPrefix)] = to_der(client.key.get());
}

}  // namespace

Settings parse_network_file(std::string_view text, const fs::path& path) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    Settings settings;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = take_until(text, '\n');
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (line.empty() || line.starts_with('#')) continue;
        const std::string_view name =
            line.find('=') != std::string_view::npos ? take_until(line, '=') : "";
        std::string complaint = complaint_about(name, line);
        if (complaint.empty() && !settings.emplace(name, line).second)
            complaint = fmt::format("{} is set twice", name);
        if (!complaint.empty())
            throw BadInput(fmt::format("'{}', line {}: {}.", path.string(), number, complaint));
    }
    require_companions(settings, path);
    load_files(settings, path.parent_path());
    return settings;
}

Settings read_network_file(const fs::path& path) {
    const fs::path file = path.empty() ? os::state_folder() / "network.conf" : path;
    if (path.empty() && !fs::exists(file)) return {};
    return parse_network_file(read_file(file, kMaxFileSize), file);
}

std::string value_or(const Settings& settings, std::string_view name, std::string_view otherwise) {
    const auto found = settings.find(name);
    return found == settings.end() || found->second.empty() ? std::string(otherwise)
                                                            : found->second;
}

}  // namespace espbench::lab
