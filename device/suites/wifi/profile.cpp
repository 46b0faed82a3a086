#include "suites/wifi/profile.hpp"

#include <algorithm>
#include <array>

#include "core/access_settings.hpp"
#include "core/settings.hpp"
#include "suites/wifi/pem.hpp"

namespace espbench::suites::wifi {
namespace {

constexpr WifiSecurity security_of(eap::Method method) {
    switch (method) {
        case eap::Method::tls: return WifiSecurity::eap_tls;
        case eap::Method::ttls_pap: return WifiSecurity::ttls_pap;
        case eap::Method::ttls_mschapv2: return WifiSecurity::ttls_mschapv2;
        default: return WifiSecurity::peap_mschapv2;
    }
}

Result<bool> is_set(const char* name) {
    return EB_TRY(settings::get(name)).size() != 0;
}

Showing personal_showing(const WifiNetwork& network) {
    return {{network.ssid, network.password}, static_cast<unsigned>(network.security)};
}

}  // namespace

Result<Profile> Profile::open() {
    Profile profile;
    profile.ssid_ = EB_TRY(settings::get(setting::kSsid));
    if (profile.ssid_.size() == 0)
        return unsupported("no Wi-Fi network is set: it takes the settings ssid and wifi-password");
    profile.network_ = {.security = WifiSecurity::open, .ssid = profile.ssid_};
    profile.showing_ = personal_showing(profile.network_);
    return profile;
}

Result<Profile> Profile::personal(WifiSecurity security) {
    Profile profile;
    const bool has_own_ssid = security == WifiSecurity::sae && EB_TRY(is_set(setting::kSaeSsid));
    profile.ssid_ = EB_TRY(settings::get(has_own_ssid ? setting::kSaeSsid : setting::kSsid));
    profile.credentials_.password = EB_TRY(settings::get(setting::kWifiPassword));
    if (profile.ssid_.size() == 0 || profile.credentials_.password.size() == 0)
        return unsupported(
            "no WPA2 or WPA3 network is set: it takes the settings ssid and wifi-password");
    profile.network_ = {
        .security = security, .ssid = profile.ssid_, .password = profile.credentials_.password};
    profile.showing_ = personal_showing(profile.network_);
    return profile;
}

Result<Profile> Profile::enterprise(const EapChoice& choice) {
    Profile profile;
    profile.method_ = choice.method;
    profile.ssid_ = EB_TRY(settings::get(setting::kEapSsid));
    if (profile.ssid_.size() == 0)
        return unsupported("no Enterprise network is set: it takes the setting ssid-eap");
    const Realm realm = EB_TRY(is_set(setting::kRadiusServerName)) ? Realm::own : Realm::lab;
    EapCredentials& loaded = profile.credentials_;
    loaded = EB_TRY(EapCredentials::load(realm, choice));
    loaded.trusted = EB_TRY(certificates_to_pem(loaded.trusted));
    if (choice.method == eap::Method::tls)
        loaded.own_chain = EB_TRY(certificates_to_pem(loaded.own_chain));
    profile.network_ = {.security = security_of(choice.method),
                        .ssid = profile.ssid_,
                        .password = loaded.password,
                        .identity = loaded.identity,
                        .user = loaded.user,
                        .server_name = loaded.server_name_text(),
                        .trusted = loaded.trusted,
                        .own_chain = loaded.own_chain,
                        .own_key = loaded.own_key};
    profile.showing_ = loaded.showing(choice.method, crypto::TlsVersion::tls12,
                                      realm == Realm::lab ? profile.network_.ssid : Bytes());
    return profile;
}

Result<Profile> Profile::named(std::string_view mode) {
    if (mode == "open") return open();
    if (mode == "psk") return personal(WifiSecurity::psk);
    if (mode == "sae") return personal(WifiSecurity::sae);
    if (mode == "ttls") return enterprise(kTtlsMschapv2);
    if (mode == "peap") return enterprise(kPeapMschapv2);
    EB_TRY(require(mode == "tls", nullptr, "the modes are open, psk, sae, tls, ttls and peap"));
    // The user's own certificate is of one type or the other.
    Result<Profile> rsa = enterprise(kTlsRsa2048);
    if (rsa || rsa.error().kind != Error::Kind::unsupported) return rsa;
    return enterprise(kTlsP256);
}

Result<Profile> Profile::usual() {
    const settings::TextValue mode = EB_TRY(settings::get_text(setting::kWifiMode));
    if (!mode.empty()) return named(mode);
    if (!EB_TRY(is_set(setting::kSsid)) && EB_TRY(is_set(setting::kEapSsid))) return named("peap");
    return named(EB_TRY(is_set(setting::kWifiPassword)) ? "psk" : "open");
}

Status Profile::store_key(crypto::Provider& provider) {
    std::array<std::uint8_t, 32> key{};
    EB_TRY(provider.pbkdf2({crypto::Hash::sha1, network_.password, network_.ssid, 4096}, key));
    Text<2 * key.size()> digits;
    for (const std::uint8_t byte : key) digits.print(Hex{byte, 2});
    credentials_.password = EB_TRY(Buffer::copy_of(bytes_of(digits)));
    network_.password = credentials_.password;
    return {};
}

bool Profile::joins_like(const Profile& other) const {
    return showing_ == other.showing_ && std::ranges::equal(ssid_, other.ssid_);
}

void Profile::rule_out_eap() {
    std::ranges::fill(credentials_.trusted, 0);
    shows_credentials_ = false;
}

}  // namespace espbench::suites::wifi
