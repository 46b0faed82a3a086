#include "suites/eap/credentials.hpp"

#include <algorithm>

#include "core/access_settings.hpp"
#include "suites/lab/lab.hpp"

namespace espbench::suites {
namespace {

Result<Buffer> terminated(std::string_view text) {
    Buffer copy = EB_TRY(Buffer::zeroed(text.size() + 1));
    std::ranges::copy(bytes_of(text), copy.begin());
    return copy;
}

Result<EapCredentials> load_for_lab(const EapChoice& choice) {
    EapCredentials loaded;
    loaded.server_name = EB_TRY(terminated(kRadiusName));
    loaded.trusted = EB_TRY(credential(setting::kCaPrefix, choice.key_type));
    if (choice.method == eap::Method::tls) {
        loaded.identity = EB_TRY(
            Buffer::copy_of(bytes_of(Text<15>(setting::kTlsIdentityPrefix, choice.key_type))));
        loaded.own_chain = EB_TRY(credential(setting::kCertificatePrefix, choice.key_type));
        loaded.own_key = EB_TRY(credential(setting::kKeyPrefix, choice.key_type));
        return loaded;
    }
    const bool is_peap = choice.method == eap::Method::peap_mschapv2;
    loaded.identity = EB_TRY(
        Buffer::copy_of(bytes_of(is_peap ? setting::kPeapIdentity : setting::kTtlsIdentity)));
    loaded.user = EB_TRY(credential(setting::kLabUser, {}));
    loaded.password = EB_TRY(credential(setting::kLabPassword, {}));
    return loaded;
}

Result<Buffer> own_credential(std::string_view prefix, std::string_view key_type) {
    return settings::get(Text<15>(prefix, setting::kOwnMark, key_type).c_str());
}

Result<EapCredentials> load_for_own(const EapChoice& choice) {
    constexpr const char* kStep = "loading credentials";
    EapCredentials loaded;
    if (choice.method == eap::Method::tls) {
        loaded.own_chain = EB_TRY(own_credential(setting::kCertificatePrefix, choice.key_type));
        loaded.own_key = EB_TRY(own_credential(setting::kKeyPrefix, choice.key_type));
        if (loaded.own_chain.size() == 0)
            return unsupported("your server was given no client certificate of this key type");
    } else {
        loaded.user = EB_TRY(settings::get(setting::kEapUser));
        loaded.password = EB_TRY(settings::get(setting::kEapPassword));
        if (loaded.user.size() == 0 || loaded.password.size() == 0)
            return unsupported("this method needs the settings eap-user and eap-password");
    }
    loaded.identity = EB_TRY(settings::get(setting::kEapIdentity));
    if (loaded.identity.size() == 0) loaded.identity = EB_TRY(settings::get(setting::kEapUser));
    EB_TRY(require(loaded.identity.size() != 0, kStep, "set eap-identity or eap-user"));

    const Buffer name = EB_TRY(settings::get(setting::kRadiusServerName));
    loaded.server_name = EB_TRY(terminated(text_of(name)));
    loaded.trusted = EB_TRY(settings::get(setting::kRadiusCa));
    EB_TRY(require(name.size() != 0 && loaded.trusted.size() != 0, kStep,
                   "the server cannot be verified: give radius-ca and radius-name in the network "
                   "file"));
    return loaded;
}

}  // namespace

Result<EapCredentials> EapCredentials::load(Realm realm, const EapChoice& choice) {
    return realm == Realm::lab ? load_for_lab(choice) : load_for_own(choice);
}

Showing EapCredentials::showing(eap::Method method, crypto::TlsVersion version,
                                Bytes audience) const {
    const unsigned way =
        2 * static_cast<unsigned>(method) + (version == crypto::TlsVersion::tls13 ? 1 : 0);
    return {{audience, user, password, own_key}, way};
}

}  // namespace espbench::suites
