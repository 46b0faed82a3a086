// A network to join, from the settings.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/radio.hpp"
#include "crypto/provider.hpp"
#include "suites/eap/credentials.hpp"

namespace espbench::suites::wifi {

class Profile {
public:
    Profile() = default;

    // These are unsupported, and name the setting, if the network has not been described.
    static Result<Profile> open();
    static Result<Profile> personal(WifiSecurity security);
    static Result<Profile> enterprise(const EapChoice& choice);
    // By its name in the setting wifi-mode.
    static Result<Profile> named(std::string_view mode);
    // The one that the setting names; by default psk, open if there is no password, or peap if
    // there is only ssid-eap.
    static Result<Profile> usual();

    // Replaces the passphrase with the key that WPA2 derives from it.
    Status store_key(crypto::Provider& provider);
    // Wipes the CA where the supplicant reads it, so that only a cached key can still connect.
    void rule_out_eap();

    // It points into this object's buffers, which stay where they are when it is moved.
    WifiNetwork& network() { return network_; }
    [[nodiscard]] const WifiNetwork& network() const { return network_; }
    // What the supplicant is pinned to; nothing on a personal network.
    [[nodiscard]] std::optional<eap::Method> method() const { return method_; }
    [[nodiscard]] const Showing& showing() const { return showing_; }
    // The same network, in the same way, with the same credentials.
    [[nodiscard]] bool joins_like(const Profile& other) const;
    // Whether joining shows the network anything that it could refuse.
    [[nodiscard]] bool shows_credentials() const {
        return shows_credentials_ && network_.security != WifiSecurity::open;
    }

private:
    WifiNetwork network_;
    std::optional<eap::Method> method_;
    Showing showing_;
    bool shows_credentials_ = true;
    Buffer ssid_;
    EapCredentials credentials_;  // With the certificates in PEM.
};

}  // namespace espbench::suites::wifi
