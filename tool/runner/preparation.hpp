// What must be in place before network cases can run.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "lab/addresses.hpp"
#include "lab/broker.hpp"
#include "lab/lab.hpp"
#include "lab/pki.hpp"
#include "link/device.hpp"
#include "results/model.hpp"
#include "runner/access.hpp"

namespace espbench::cli {

struct NetworkOptions {
    std::string address;  // Where the device is told to find the lab.
    std::string pki;      // The folder, if not the usual one.
    std::string file;     // The network file, if not the usual one.

    // The user's own server, in place of the lab.
    std::string server;
    std::string name;
    std::string path;
    std::string ca;
    std::string client_certificate;
    std::string client_key;
};

// Opens the PKI, and says on standard error if it had to be made.
lab::Pki open_pki(const std::string& folder, const std::optional<std::string>& address);

// Stores on the device its credentials and the address of `espbench lab`.
void store_lab_settings(link::Device& device, const lab::Pki& pki, const std::string& address);

// A program with cases of its own, or a trimmed firmware, may lack the cases that measure it.
bool can_measure_link(const std::vector<link::CaseEntry>& offered);

class Preparation {
public:
    // Reads the user's files, so that a bad one is refused before any device is touched.
    explicit Preparation(NetworkOptions options);

    // Before the cases are listed, because these settings can add some.
    void introduce(link::Device& device);

    // Starts what `cases` need and tells the device of it. It all runs while this object lives.
    // Devices may be prepared from several threads, and those that reach this PC alike share a lab.
    // With no address in the result, nothing was needed or the device is on no network.
    link::Device::Network prepare(link::Device& device, const std::vector<link::CaseEntry>& cases);

    // Records the link's own speed. A lab that cannot be reached is diagnosed here, once.
    void measure_link(link::Device& device, results::Run& run) const;

private:
    struct Servers {
        Servers(lab::Addresses where, lab::Pki keys, const std::string& network_file)
            : addresses(std::move(where)), pki(std::move(keys)), access(network_file) {}

        lab::Addresses addresses;
        lab::Pki pki;
        Access access;
        std::optional<lab::Lab> lab{};
        std::optional<lab::Broker> broker{};
        std::optional<std::string> radius_port{};  // As Access::start_for_run() gives it.
    };

    void point_at_servers(link::Device& device, const std::string& address,
                          const std::vector<link::CaseEntry>& cases);
    const Servers& start_servers(const lab::Addresses& addresses,
                                 const std::vector<link::CaseEntry>& cases);

    NetworkOptions options_;
    results::Named<std::string> server_settings_;
    Access access_;
    link::SharedVerdicts verdicts_;  // Of a rack's boards, or a sweep's builds.
    std::mutex mutex_;
    std::map<std::string, Servers> servers_;  // By the address that devices are told.
};

}  // namespace espbench::cli
