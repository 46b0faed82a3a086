#include <array>
#include <chrono>
#include <cstdio>
#include <thread>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/lab_ports.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

constexpr auto kServices = std::to_array<std::pair<LabService, const char*>>({
    {LabService::control, "control and plain TCP transfers"},
    {LabService::secure_control, "TLS transfers, P-256"},
    {LabService::echo_rsa2048, "TLS echo, RSA-2048"},
    {LabService::echo_p256, "TLS echo, P-256"},
    {LabService::mutual_rsa2048, "TLS echo, RSA-2048, with a client certificate"},
    {LabService::mutual_p256, "TLS echo, P-256, with a client certificate"},
    {LabService::psk, "TLS echo, pre-shared key"},
    {LabService::hello_retry, "TLS echo, RSA-2048, key exchange on P-256 only"},
    {LabService::https, "HTTPS, RSA-2048"},
    {LabService::http, "HTTP"},
    {LabService::syslog, "syslog, over mutual TLS and over UDP"},
    {LabService::snmp, "SNMPv3 manager, over UDP"},
    {LabService::dtls, "DTLS 1.2, P-256 or pre-shared key"},
});

std::string quoted_for_shell(const std::string& text) {
    std::string quoted = "'";
    for (const char character : text)
        quoted += character == '\'' ? R"('\'')" : std::string{character};
    return quoted + "'";
}

void print_broker(const lab::Broker& broker, const runner::Servers& servers) {
    const std::uint16_t port = lab_port(servers.lab.block(), LabService::mqtt);
    fmt::print("{}:{}  MQTT over TLS, RSA-2048{}{}\n", servers.addresses.listen, port,
               broker.problem().empty() ? "" : ": NOT RUNNING. ", broker.problem());
    if (!broker.problem().empty()) return;
    fmt::print(
        "To watch the broker: mosquitto_sub -h {} -p {} --cafile {} -u {} -P {} -t 'espbench/#'\n",
        servers.addresses.told, port,
        quoted_for_shell(servers.pki.certificate_file("rsa2048", "root").string()), kMqttUser,
        lab::Broker::password(servers.pki));
}

void print_radius(const lab::RadiusServer& server) {
    const lab::RadiusPlan& plan = server.plan();
    fmt::print("{}:{}  RADIUS, over UDP{}\n", plan.listen, plan.port,
               server.problem().empty() ? "" : ": NOT RUNNING");
    fmt::print("For an access point: RADIUS server {}, port {}, shared secret {}\n", plan.address,
               plan.port, plan.account.secret);
    if (plan.listen == lab::kLoopback)
        fmt::print("An access point cannot reach that address: start the lab with --listen.\n");
    fmt::print("hostapd.conf and compose.yaml: {}\n", server.folder().string());
}

}  // namespace

int serve_lab(const LabOptions& options) {
    const lab::Settings network = lab::read_network_file(options.network.file);
    // With neither a specific --listen nor --address, the certificates stay as provisioning left
    // them.
    std::optional<std::string> address;
    if (lab::is_ipv4_address(options.listen)) address = options.listen;
    if (!options.network.address.empty()) address = options.network.address;
    std::string told = address.value_or(options.listen);
    if (told == lab::kEveryInterface)
        told = lab::own_address(os::local_addresses()).value_or(lab::kLoopback);
    runner::Servers servers({options.listen, told}, runner::open_pki(options.network.pki, address),
                            options.first_port);

    for (const auto& [service, purpose] : kServices)
        fmt::print("{}:{}  {}\n", options.listen, lab_port(servers.lab.block(), service), purpose);
    print_broker(servers.start_broker(), servers);
    print_radius(servers.start_radius(network));
    fmt::print("Certificates: {}\nThe lab is listening. Ctrl-C stops it.\n",
               servers.pki.folder().string());
    std::fflush(stdout);
    while (!os::interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return kExitOk;
}

}  // namespace espbench::cli
