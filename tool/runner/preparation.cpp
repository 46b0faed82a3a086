#include "runner/preparation.hpp"

#include <fmt/core.h>

#include "core/access_settings.hpp"
#include "core/lab_ports.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::runner {
namespace {

Settings read_server_settings(const NetworkOptions& options) {
    if (options.server.address.empty()) return {};
    const lab::Chain trusted = options.ca.empty() ? lab::Chain() : lab::read_chain(options.ca);
    const std::string& certificate = options.client_certificate;
    const std::string& key = options.client_key.empty() ? certificate : options.client_key;
    return server_settings(
        options.server, trusted,
        certificate.empty() ? lab::Identity() : lab::read_identity(certificate, key));
}

void lend_all(link::Device& device, const Settings& settings) {
    for (const auto& [name, value] : settings) device.lend(name, value);
}

void store_all(link::Device& device, const Settings& settings) {
    for (const auto& [name, value] : settings) device.store(name, value);
}

// The Compose file of `espbench lab` puts a server there, with the same account. 0 is none.
std::string port_of_standing_radius(const std::string& listen) {
    const std::uint16_t port = lab_port(kLabFirstPort, LabService::radius);
    if (!lab::is_udp_port_taken(listen, port)) return "0";
    fmt::print(stderr, "Using the RADIUS server on port {} instead.\n", port);
    return std::to_string(port);
}

}  // namespace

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

Servers::Servers(lab::Addresses where, lab::Pki keys, std::optional<std::uint16_t> first_port)
    : addresses(std::move(where)), pki(std::move(keys)), lab(pki, addresses.listen, first_port) {}

const lab::Broker& Servers::start_broker() {
    return broker.emplace(pki, addresses.listen, lab_port(lab.block(), LabService::mqtt));
}

const lab::RadiusServer& Servers::start_radius(const lab::Settings& network) {
    const lab::RadiusServer& server =
        radius.emplace(pki, lab::RadiusPlan{.account = lab::RadiusAccount::of(pki, network),
                                            .listen = addresses.listen,
                                            .address = addresses.told,
                                            .port = lab_port(lab.block(), LabService::radius),
                                            .network = network});
    if (!server.problem().empty()) fmt::print(stderr, "espbench: {}\n", server.problem());
    return server;
}

Preparation::Preparation(NetworkOptions options)
    : options_(std::move(options)),
      server_(read_server_settings(options_)),
      network_(lab::read_network_file(options_.file)) {}

void Preparation::introduce(link::Device& device) {
    lend_all(device, catalog_settings(network_));
    if (has_own_account(network_)) device.share(verdicts_);
}

link::Device::Network Preparation::prepare(link::Device& device, Needs needs) {
    if (has(needs, Needs::lab | Needs::radio)) lend_all(device, network_settings(network_, needs));
    if (!has(needs, Needs::lab)) return {};
    // A device with no network says so in each row that needs one.
    const link::Device::Network network = device.join_network();
    if (network.address.empty()) return network;
    lend_all(device, server_);
    if (!has_own_server()) point_at_lab(device, network.address, needs);
    return network;
}

lab::Addresses Preparation::provision(link::Device& device) const {
    store_all(device, network_settings(network_));
    const lab::Addresses addresses = addresses_for(device, device.join_network().address);
    store_all(device,
              lab_settings(open_pki(options_.pki, addresses.told), network_, addresses.told));
    return addresses;
}

lab::Addresses Preparation::addresses_for(const link::Device& device,
                                          const std::string& address) const {
    return lab::choose_addresses({address, device.description().evidence}, options_.address,
                                 os::local_addresses());
}

void Preparation::point_at_lab(link::Device& device, const std::string& address, Needs needs) {
    const os::ProcessorTie tie(device.lab_processor());
    const Servers& servers = start_servers(addresses_for(device, address), needs);
    const std::string& told = servers.addresses.told;
    store_all(device, lab_settings(servers.pki, network_, told));
    device.lend(setting::kLab, fmt::format("{}:{}", told, servers.lab.block()));
    if (has(needs, Needs::radius) && !servers.radius_port.empty())
        device.lend(setting::kLabRadiusPort, servers.radius_port);
    if (has(needs, Needs::broker) && !servers.broker->problem().empty())
        device.lend(setting::kNoBroker, "yes");
    if (has(needs, Needs::restart)) device.lend(setting::kMaySleep, "yes");
}

const Servers& Preparation::start_servers(const lab::Addresses& addresses, Needs needs) {
    const std::scoped_lock lock(mutex_);
    const std::string& told = addresses.told;
    if (!servers_.contains(told))
        servers_.try_emplace(told, addresses, open_pki(options_.pki, told), std::nullopt);
    Servers& servers = servers_.at(told);
    const bool lacks_radius =
        !servers.radius && lab::value_or(network_, setting::kRadius, "").empty();
    if (has(needs, Needs::radius) && lacks_radius &&
        !servers.start_radius(network_).problem().empty())
        servers.radius_port = port_of_standing_radius(addresses.listen);
    if (has(needs, Needs::broker) && !servers.broker) {
        const std::string& problem = servers.start_broker().problem();
        if (!problem.empty()) fmt::print(stderr, "espbench: {}\n", problem);
    }
    return servers;
}

}  // namespace espbench::runner
