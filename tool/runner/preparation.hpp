// What must be in place before network cases can run.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "lab/addresses.hpp"
#include "lab/broker.hpp"
#include "lab/lab.hpp"
#include "lab/radius.hpp"
#include "link/device.hpp"
#include "runner/provisioning.hpp"

namespace espbench::runner {

struct NetworkOptions {
    std::string address;  // Where the device is told to find the lab.
    std::string pki;      // The folder, if not the usual one.
    std::string file;     // The network file, if not the usual one.

    OwnServer server;  // The user's, if it has an address. The rest are the files for it.
    std::string ca;
    std::string client_certificate;
    std::string client_key;
};

// Opens the PKI, and says on standard error if it had to be made.
lab::Pki open_pki(const std::string& folder, const std::optional<std::string>& address);

// The lab at one address. The servers that are other programs start only when asked.
struct Servers {
    // With no `first_port`, on the first block of ports that is free.
    Servers(lab::Addresses where, lab::Pki keys, std::optional<std::uint16_t> first_port);
    const lab::Broker& start_broker();
    const lab::RadiusServer& start_radius(const lab::Settings& network);

    lab::Addresses addresses;
    lab::Pki pki;
    lab::Lab lab;
    std::optional<lab::Broker> broker;
    std::optional<lab::RadiusServer> radius;
    std::string radius_port;  // What a device is told, if `radius` did not start.
};

// What the devices of a run share. Its servers run while it lives.
class Preparation {
public:
    // Reads the user's files, so that a bad one is refused before any device is touched.
    explicit Preparation(NetworkOptions options = {});
    // For a server that the caller runs, from server_settings(). It reads no file.
    explicit Preparation(Settings server) : server_(std::move(server)) {}

    [[nodiscard]] bool has_own_server() const { return !server_.empty(); }

    // Before the cases are listed, because these settings can add some.
    void introduce(link::Device& device);
    // Starts what is needed and tells the device of it. Devices may be prepared from several
    // threads, and those that reach this PC alike share a lab. With no address in the result,
    // nothing was needed or the device is on no network.
    link::Device::Network prepare(link::Device& device, Needs needs);
    // Leaves on the device all that its console needs to use `espbench lab`, and says where.
    lab::Addresses provision(link::Device& device) const;

private:
    [[nodiscard]] lab::Addresses addresses_for(const link::Device& device,
                                               const std::string& address) const;
    void point_at_lab(link::Device& device, const std::string& address, Needs needs);
    const Servers& start_servers(const lab::Addresses& addresses, Needs needs);

    NetworkOptions options_;
    Settings server_;
    lab::Settings network_;
    link::SharedVerdicts verdicts_;  // Of a rack's boards, or a sweep's builds.
    std::mutex mutex_;
    std::map<std::string, Servers> servers_;  // By the address that devices are told.
};

}  // namespace espbench::runner
