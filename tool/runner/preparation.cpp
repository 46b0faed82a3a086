#include "runner/preparation.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/access_settings.hpp"
#include "core/lab_ports.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

constexpr const char* kRoundTrip = "link.round-trip";
constexpr std::uint32_t kLinkSamples = 5;

void add_identity(results::Named<std::string>& settings, std::string_view key_type,
                  const lab::Identity& identity) {
    settings.emplace_back(fmt::format("{}{}", setting::kCertificatePrefix, key_type),
                          lab::to_der(identity.chain));
    settings.emplace_back(fmt::format("{}{}", setting::kKeyPrefix, key_type),
                          lab::to_der(identity.key.get()));
}

void add_authority(results::Named<std::string>& settings, std::string_view key_type,
                   const lab::Chain& trusted) {
    settings.emplace_back(fmt::format("{}{}", setting::kCaPrefix, key_type), lab::to_der(trusted));
}

results::Named<std::string> read_server_settings(const NetworkOptions& options) {
    if (options.server.empty()) return {};
    results::Named<std::string> settings{{setting::kServer, options.server},
                                         {setting::kServerName, options.name},
                                         {setting::kServerPath, options.path}};
    if (!options.ca.empty())
        add_authority(settings, setting::kUserKeyType, lab::read_chain(options.ca));
    if (!options.client_certificate.empty()) {
        const std::string& key =
            options.client_key.empty() ? options.client_certificate : options.client_key;
        add_identity(settings, setting::kUserKeyType,
                     lab::read_identity(options.client_certificate, key));
    }
    return settings;
}

}  // namespace

bool can_measure_link(const std::vector<link::CaseEntry>& offered) {
    return std::ranges::count(offered, kRoundTrip, &link::CaseEntry::id) != 0;
}

lab::Pki open_pki(const std::string& folder, const std::optional<std::string>& address) {
    const std::filesystem::path path =
        folder.empty() ? lab::Pki::default_folder() : std::filesystem::path(folder);
    if (!std::filesystem::exists(path / lab::kChainTypes.back()))
        fmt::print(stderr, "Making the lab's keys and certificates in {}\n", path.string());
    lab::Pki pki(path, address);
    if (const std::string advice = pki.renewal_advice(); !advice.empty())
        fmt::print(stderr, "{}", wrap("", advice));
    return pki;
}

void store_lab_settings(link::Device& device, const lab::Pki& pki, const std::string& address) {
    results::Named<std::string> settings{
        {setting::kLab, fmt::format("{}:{}", address, kLabFirstPort)},
        {setting::kPsk, pki.pre_shared_key()},
        {setting::kMqttPassword, lab::Broker::password(pki)}};
    for (const std::string_view chain : lab::kChainTypes) {
        add_authority(settings, chain, pki.root(chain));
        add_identity(settings, chain, pki.identity(chain, "client"));
    }
    add_identity(settings, "rsa4096", pki.identity("rsa2048", "client-rsa4096"));
    for (const auto& [name, value] : settings) device.store(name, value);
}

Preparation::Preparation(NetworkOptions options)
    : options_(std::move(options)),
      server_settings_(read_server_settings(options_)),
      access_(options_.file) {}

void Preparation::introduce(link::Device& device) {
    access_.introduce(device);
    if (access_.has_own_account()) device.share(verdicts_);
}

link::Device::Network Preparation::prepare(link::Device& device,
                                           const std::vector<link::CaseEntry>& cases) {
    if (!has(needs_of(cases), Needs::lab)) return {};
    access_.lend(device, cases);
    // A device with no network says so in each row that needs one.
    const link::Device::Network network = device.join_network();
    if (!network.address.empty()) point_at_servers(device, network.address, cases);
    return network;
}

void Preparation::point_at_servers(link::Device& device, const std::string& address,
                                   const std::vector<link::CaseEntry>& cases) {
    for (const auto& [name, value] : server_settings_) device.lend(name, value);
    if (!options_.server.empty()) return;

    const os::ProcessorTie tie(device.lab_processor());
    const Servers& servers =
        start_servers(lab::choose_addresses({address, device.description().evidence},
                                            options_.address, os::local_addresses()),
                      cases);
    const std::string& told = servers.addresses.told;
    store_lab_settings(device, servers.pki, told);
    device.lend(setting::kLab, fmt::format("{}:{}", told, servers.lab->block()));
    access_.store_lab_account(device, servers.pki);
    if (has(needs_of(cases), Needs::radius) && !servers.radius_port->empty())
        device.lend(setting::kLabRadiusPort, *servers.radius_port);
    if (has(needs_of(cases), Needs::broker) && !servers.broker->problem().empty())
        device.lend(setting::kNoBroker, "yes");
    if (has(needs_of(cases), Needs::restart)) device.lend(setting::kMaySleep, "yes");
}

const Preparation::Servers& Preparation::start_servers(const lab::Addresses& addresses,
                                                       const std::vector<link::CaseEntry>& cases) {
    const std::scoped_lock lock(mutex_);
    auto found = servers_.find(addresses.told);
    if (found == servers_.end())
        found = servers_
                    .try_emplace(addresses.told, addresses, open_pki(options_.pki, addresses.told),
                                 options_.file)
                    .first;
    Servers& servers = found->second;
    if (!servers.lab) servers.lab.emplace(servers.pki, addresses.listen, std::nullopt);
    const std::uint16_t block = servers.lab->block();
    if (has(needs_of(cases), Needs::radius) && !servers.radius_port)
        servers.radius_port = servers.access.start_for_run(servers.pki, addresses, block);
    if (has(needs_of(cases), Needs::broker) && !servers.broker) {
        servers.broker.emplace(servers.pki, addresses.listen, lab_port(block, LabService::mqtt));
        if (!servers.broker->problem().empty())
            fmt::print(stderr, "espbench: {}\n", servers.broker->problem());
    }
    return servers;
}

void Preparation::measure_link(link::Device& device, results::Run& run) const {
    // A target that counts instructions has the PC's network, and no clock to time it with.
    if (run.clock_resolution == 0.0) return;
    const auto measure = [&](const char* id) {
        return device.measure({.id = id,
                               .provider = std::string(kPlatformProvider),
                               .variant = "",
                               .needs = Needs::lab},
                              kLinkSamples);
    };
    const results::Row round_trip = measure(kRoundTrip);
    if (round_trip.status != Outcome::ok) {
        fmt::print(stderr, "espbench: {}\n", printable(round_trip.reason));
        if (options_.server.empty())
            fmt::print(stderr, "If the device knows this PC by another address, try --address.\n");
        return;
    }
    run.link.emplace_back("round_trip_ns", round_trip.median.value_or(0));
    for (const auto& [name, id] : {std::pair{"send_bytes_per_s", "link.tcp.send/16384"},
                                   {"receive_bytes_per_s", "link.tcp.receive/16384"}}) {
        const results::Row row = measure(id);
        if (row.bytes && row.median > 0.0)
            run.link.emplace_back(name,
                                  std::round(static_cast<double>(*row.bytes) * 1e9 / *row.median));
    }
}

}  // namespace espbench::cli
