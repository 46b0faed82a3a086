// Which settings a device is given: for the lab, for another server, and of the network file.
#pragma once

#include <string>

#include "core/catalog.hpp"
#include "lab/network_file.hpp"
#include "lab/pki.hpp"
#include "results/model.hpp"

namespace espbench::runner {

// In the order in which they are sent.
using Settings = results::Named<std::string>;

// The device's credentials, and the address of `espbench lab`. Of the lab's account, only what the
// tool has made up: what the user chose is in `network`.
Settings lab_settings(const lab::Pki& pki, const lab::Settings& network,
                      const std::string& address);

// A server in the lab's place. All but its address may be empty.
struct OwnServer {
    std::string address;  // HOST:PORT.
    std::string name;     // In its certificate, if not the host's.
    std::string path{};
};
Settings server_settings(const OwnServer& server, const lab::Chain& trusted,
                         const lab::Identity& client);

// Whether the file has credentials of the user's own realm, which refusals can lock.
bool has_own_account(const lab::Settings& network);
// What of the file decides which cases a device lists.
Settings catalog_settings(const lab::Settings& network);
// All of the file, or only what cases with those needs use of it.
Settings network_settings(const lab::Settings& network);
Settings network_settings(const lab::Settings& network, Needs needs);

}  // namespace espbench::runner
