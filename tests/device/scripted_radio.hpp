// A radio and an access point that exist only in tests. No wait takes any time.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "core/radio.hpp"
#include "support/expect.hpp"

namespace espbench::test {

class ScriptedRadio final : public Radio {
public:
    // The script.
    std::uint16_t refusal = 0;       // The reason with which every attempt ends.
    std::deque<std::uint16_t> luck;  // Before that, those of the next ones. 0 lets one through.
    std::optional<WifiSecurity> refused_method;
    bool answers = true;
    bool has_dhcp = true;
    bool caches_keys = true;
    std::optional<WifiMode> imposed_mode;
    std::size_t access_points = 2;

    // What has happened.
    int attempts = 0;
    int full_exchanges = 0;
    int cached_exchanges = 0;
    int leases = 0;
    int targeted_attempts = 0;
    int hasty_attempts = 0;  // With no pause since the last connection or attempt.
    int derived_keys = 0;
    bool has_stored_key = false;
    bool is_on = false;
    bool saves_power = false;
    WifiSecurity security{};
    std::string ssid;
    std::string password;
    std::string identity;

    void drop(std::uint16_t reason) {
        events_.push_back({.kind = Kind::disconnected, .reason = reason});
    }

    Status start(const WifiNetwork* network) override {
        EXPECT_FALSE(std::exchange(is_on, true));
        network_ = network;
        events_.clear();
        return {};
    }
    void stop() override { is_on = has_key_ = saves_power = false; }
    Status erase_stored_key() override {
        EXPECT_FALSE(is_on);
        has_stored_key = false;
        return {};
    }

    Status connect() override {
        EXPECT_TRUE(is_on);
        ++attempts;
        hasty_attempts += std::exchange(is_unsettled_, false) ? 1 : 0;
        targeted_attempts += network_->known_access_point ? 1 : 0;
        security = network_->security;
        ssid = text_of(network_->ssid);
        password = text_of(network_->password);
        identity = text_of(network_->identity);
        if (!answers) return {};
        const bool is_cached = has_key_ && caches_keys;
        const bool can_run_eap = text_of(network_->trusted).starts_with("-----BEGIN");
        std::uint16_t reason = refusal;
        if (!luck.empty()) {
            reason = luck.front();
            luck.pop_front();
        }
        const bool fails_eap = security > WifiSecurity::sae && !is_cached && !can_run_eap;
        if (reason == 0 && (fails_eap || security == refused_method)) reason = 23;
        if (reason != 0) {
            has_key_ = false;  // As ESP-IDF's supplicant empties its cache.
            is_unsettled_ = true;
            drop(reason);
            return {};
        }
        if (!network_->uses_stored_key || !std::exchange(has_stored_key, true)) ++derived_keys;
        ++(is_cached ? cached_exchanges : full_exchanges);
        has_key_ = true;
        events_.push_back({.kind = Kind::connected, .mode = imposed_mode.value_or(usual_mode())});
        leases += network_->static_address ? 0 : 1;
        const Lease lease{.address = {192, 0, 2, 7}};
        if (has_dhcp)
            events_.push_back(
                {.kind = Kind::got_address, .lease = network_->static_address.value_or(lease)});
        return {};
    }
    Status disconnect() override {
        drop(8);
        is_unsettled_ = true;
        return {};
    }
    std::optional<RadioEvent> next_event(std::uint32_t timeout_ms) override {
        if (events_.empty() && timeout_ms != 0) is_unsettled_ = false;
        if (events_.empty()) return std::nullopt;
        const RadioEvent event = events_.front();
        events_.pop_front();
        return event;
    }

    Result<AccessPoint> access_point() override {
        return AccessPoint{.ssid = Text<32>(ssid), .channel = 11, .rssi_dbm = -61};
    }
    Status set_power_saving(bool on) override {
        saves_power = on;
        return {};
    }
    Result<std::size_t> scan(Scan /*kind*/, std::span<AccessPoint> strongest) override {
        for (AccessPoint& point : strongest)
            point = {.ssid = Text<32>("\x1b[2Jnext door"), .channel = 1};
        return access_points;
    }
    Status fetch_time(const char* /*server*/, std::uint32_t /*timeout_ms*/) override {
        ADD_FAILURE() << "a PC knows the time";
        return {};
    }

private:
    using Kind = RadioEvent::Kind;

    [[nodiscard]] WifiMode usual_mode() const {
        if (security == WifiSecurity::open) return WifiMode::open;
        if (security == WifiSecurity::psk) return WifiMode::wpa2_psk;
        return security == WifiSecurity::sae ? WifiMode::wpa3_sae : WifiMode::wpa2_enterprise;
    }

    const WifiNetwork* network_ = nullptr;
    std::deque<RadioEvent> events_;
    bool has_key_ = false;
    bool is_unsettled_ = false;
};

// Its sleep returns, and the test then plays the next start. Its clock is a count of its readings.
class ScriptedSleep final : public DeepSleep {
public:
    std::span<std::uint8_t, kRetainedSize> retained() override { return retained_; }
    Error sleep(std::uint32_t /*duration_ms*/) override {
        is_asleep = true;
        readings_ = 0;
        return {nullptr, "asleep", 0, Error::Kind::interrupted};
    }
    double ns_since_waking() override {
        ++readings_;
        return readings_ * readings_;
    }

    bool is_asleep = false;

private:
    std::array<std::uint8_t, kRetainedSize> retained_{};
    double readings_ = 0;
};

}  // namespace espbench::test
