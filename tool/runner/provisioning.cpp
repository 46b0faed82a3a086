#include "runner/provisioning.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/access_settings.hpp"
#include "core/ethernet_settings.hpp"
#include "core/lab_ports.hpp"
#include "lab/broker.hpp"
#include "lab/radius_config.hpp"

namespace espbench::runner {
namespace {

constexpr auto kNetworkAndLabAccount = std::to_array<std::string_view>(
    {setting::kSsid, setting::kSaeSsid, setting::kEapSsid, setting::kWifiPassword,
     setting::kWifiMode, setting::kWifiVariants, setting::kTimeServer, setting::kLabSecret,
     setting::kLabUser, setting::kLabPassword, setting::kEthernet, setting::kEthernetMhz});

void add_credentials(Settings& settings, std::string_view key_type, const lab::Chain& trusted,
                     const lab::Identity& client) {
    const auto add = [&](std::string_view prefix, std::string der) {
        settings.emplace_back(fmt::format("{}{}", prefix, key_type), std::move(der));
    };
    if (!trusted.empty()) add(setting::kCaPrefix, lab::to_der(trusted));
    if (client.key == nullptr) return;
    add(setting::kCertificatePrefix, lab::to_der(client.chain));
    add(setting::kKeyPrefix, lab::to_der(client.key.get()));
}

Settings part_of(const lab::Settings& network, bool with_own_server, bool with_own_account) {
    Settings settings;
    // What belongs together is sent whole, so that nothing of an earlier file may stay among it.
    const auto add = [&](std::initializer_list<std::string> names) {
        for (const std::string& name : names)
            settings.emplace_back(name, lab::value_or(network, name, ""));
    };
    for (const auto& [name, value] : network) {
        if (std::ranges::count(kNetworkAndLabAccount, name) != 0) add({name});
    }
    if (with_own_server && network.contains(setting::kRadius))
        add({setting::kRadius, setting::kRadiusSecret});
    if (!with_own_account || !has_own_account(network)) return settings;
    add({setting::kRadiusServerName, setting::kRadiusCa, setting::kEapIdentity, setting::kEapUser,
         setting::kEapPassword});
    for (const std::string_view prefix : {setting::kCertificatePrefix, setting::kKeyPrefix}) {
        for (const std::string_view type : lab::kChainTypes)
            add({fmt::format("{}{}{}", prefix, setting::kOwnMark, type)});
    }
    return settings;
}

}  // namespace

Settings lab_settings(const lab::Pki& pki, const lab::Settings& network,
                      const std::string& address) {
    Settings settings{{setting::kLab, fmt::format("{}:{}", address, kLabFirstPort)},
                      {setting::kPsk, pki.pre_shared_key()},
                      {setting::kMqttPassword, lab::Broker::password(pki)}};
    for (const std::string_view chain : lab::kChainTypes)
        add_credentials(settings, chain, pki.root(chain), pki.identity(chain, "client"));
    add_credentials(settings, "rsa4096", {}, pki.identity("rsa2048", "client-rsa4096"));
    const auto account = lab::RadiusAccount::of(pki, network);
    for (const auto& [name, value] : {std::pair{setting::kLabSecret, account.secret},
                                      {setting::kLabUser, account.user},
                                      {setting::kLabPassword, account.password}}) {
        if (lab::value_or(network, name, "") != value) settings.emplace_back(name, value);
    }
    return settings;
}

Settings server_settings(const OwnServer& server, const lab::Chain& trusted,
                         const lab::Identity& client) {
    Settings settings{{setting::kServer, server.address},
                      {setting::kServerName, server.name},
                      {setting::kServerPath, server.path}};
    add_credentials(settings, setting::kUserKeyType, trusted, client);
    return settings;
}

bool has_own_account(const lab::Settings& network) {
    return network.contains(setting::kRadiusServerName);
}

Settings catalog_settings(const lab::Settings& network) {
    Settings settings;
    for (const char* name : {setting::kWifiVariants, setting::kEthernet, setting::kEthernetMhz}) {
        if (network.contains(name)) settings.emplace_back(name, network.at(name));
    }
    return settings;
}

Settings network_settings(const lab::Settings& network) {
    return part_of(network, true, true);
}

Settings network_settings(const lab::Settings& network, Needs needs) {
    const bool asks_radius = has(needs, Needs::radius);
    const bool tries_each_network = has(needs, Needs::radio);
    const auto is_set = [&](const char* name) { return !lab::value_or(network, name, "").empty(); };
    const std::string mode = lab::value_or(network, setting::kWifiMode, "");
    const bool prefers_enterprise =
        mode.empty() ? !is_set(setting::kSsid) : mode == "tls" || mode == "ttls" || mode == "peap";
    const bool joins_enterprise =
        is_set(setting::kEapSsid) && (prefers_enterprise || tries_each_network);
    return part_of(network, asks_radius, asks_radius || joins_enterprise);
}

}  // namespace espbench::runner
