#include "runner/access.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/access_settings.hpp"
#include "core/lab_ports.hpp"

namespace espbench::cli {
namespace {

constexpr auto kWifiSettings = std::to_array<std::string_view>(
    {setting::kSsid, setting::kSaeSsid, setting::kEapSsid, setting::kWifiPassword,
     setting::kWifiMode, setting::kWifiVariants, setting::kTimeServer});
constexpr auto kLabAccountSettings = std::to_array<std::string_view>(
    {setting::kLabSecret, setting::kLabUser, setting::kLabPassword});
constexpr std::array kServerSettings{setting::kRadius, setting::kRadiusSecret};

// What belongs together, so that nothing of an earlier file may stay among it.
std::vector<std::string> own_realm_settings() {
    std::vector<std::string> names{setting::kRadiusServerName, setting::kRadiusCa,
                                   setting::kEapIdentity, setting::kEapUser, setting::kEapPassword};
    for (const std::string_view prefix : {setting::kCertificatePrefix, setting::kKeyPrefix}) {
        for (const std::string_view type : lab::kChainTypes)
            names.push_back(fmt::format("{}{}{}", prefix, setting::kOwnMark, type));
    }
    return names;
}

}  // namespace

Access::Access(const std::string& network_file) : network_(lab::read_network_file(network_file)) {}

bool Access::has_own_account() const {
    return network_.contains(setting::kRadiusServerName);
}

void Access::introduce(link::Device& device) const {
    if (network_.contains(setting::kWifiVariants))
        device.lend(setting::kWifiVariants, network_.at(setting::kWifiVariants));
}

void Access::lend(link::Device& device, const std::vector<link::CaseEntry>& cases) const {
    const bool asks_radius = has(needs_of(cases), Needs::radius);
    const bool tries_each_network = has(needs_of(cases), Needs::radio);
    const auto has = [&](const char* name) { return !lab::value_or(network_, name, "").empty(); };
    const std::string mode = lab::value_or(network_, setting::kWifiMode, "");
    const bool prefers_enterprise =
        mode.empty() ? !has(setting::kSsid) : mode == "tls" || mode == "ttls" || mode == "peap";
    const bool joins_enterprise =
        has(setting::kEapSsid) && (prefers_enterprise || tries_each_network);
    for (const std::string& name : names({asks_radius, asks_radius || joins_enterprise}))
        device.lend(name, lab::value_or(network_, name, ""));
}

void Access::store(link::Device& device) const {
    for (const std::string& name : names({true, true}))
        device.store(name, lab::value_or(network_, name, ""));
}

std::vector<std::string> Access::names(Wanted wanted) const {
    std::vector<std::string> list;
    for (const auto& [name, value] : network_) {
        if (std::ranges::count(kWifiSettings, name) != 0 ||
            std::ranges::count(kLabAccountSettings, name) != 0)
            list.push_back(name);
    }
    if (wanted.own_server && network_.contains(setting::kRadius))
        list.insert(list.end(), kServerSettings.begin(), kServerSettings.end());
    if (wanted.own_account && has_own_account())
        std::ranges::copy(own_realm_settings(), std::back_inserter(list));
    return list;
}

void Access::store_lab_account(link::Device& device, const lab::Pki& pki) const {
    const auto account = lab::RadiusAccount::of(pki, network_);
    for (const auto& [name, value] : {std::pair{setting::kLabSecret, account.secret},
                                      {setting::kLabUser, account.user},
                                      {setting::kLabPassword, account.password}}) {
        if (lab::value_or(network_, name, "") != value) device.store(name, value);
    }
}

void Access::start(const lab::Pki& pki, const lab::Addresses& addresses, std::uint16_t block) {
    server_.emplace(pki, lab::RadiusPlan{.account = lab::RadiusAccount::of(pki, network_),
                                         .listen = addresses.listen,
                                         .address = addresses.told,
                                         .port = lab_port(block, LabService::radius),
                                         .network = network_});
    if (!server_->problem().empty()) fmt::print(stderr, "espbench: {}\n", server_->problem());
}

std::string Access::start_for_run(const lab::Pki& pki, const lab::Addresses& addresses,
                                  std::uint16_t block) {
    if (!lab::value_or(network_, setting::kRadius, "").empty()) return "";
    start(pki, addresses, block);
    if (server_->problem().empty()) return "";
    // The Compose file of `espbench lab` puts a server there, with the same account.
    const std::uint16_t standing = lab_port(kLabFirstPort, LabService::radius);
    const bool is_served = lab::is_udp_port_taken(addresses.listen, standing);
    if (is_served) fmt::print(stderr, "Using the RADIUS server on port {} instead.\n", standing);
    return std::to_string(is_served ? standing : 0);
}

void Access::serve_lab(const lab::Pki& pki, const lab::Addresses& addresses, std::uint16_t block) {
    start(pki, addresses, block);
    const lab::RadiusPlan& plan = server_->plan();
    fmt::print("{}:{}  RADIUS, over UDP{}\n", plan.listen, plan.port,
               server_->problem().empty() ? "" : ": NOT RUNNING");
    fmt::print("For an access point: RADIUS server {}, port {}, shared secret {}\n", plan.address,
               plan.port, plan.account.secret);
    if (plan.listen == lab::kLoopback)
        fmt::print("An access point cannot reach that address: start the lab with --listen.\n");
    fmt::print("hostapd.conf and compose.yaml: {}\n", server_->folder().string());
}

}  // namespace espbench::cli
