#include <fmt/core.h>

#include "cli/commands.hpp"
#include "support/errors.hpp"

namespace espbench::cli {

int provision(const ProvisionOptions& options) {
    const Access access(options.network.file);
    link::Device device(open_target(options.target));
    access.store(device);
    const lab::Addresses addresses =
        lab::choose_addresses({device.join_network().address, device.description().evidence},
                              options.network.address, os::local_addresses());
    const lab::Pki pki = open_pki(options.network.pki, addresses.told);
    store_lab_settings(device, pki, addresses.told);
    access.store_lab_account(device, pki);
    fmt::print(
        "The device has its credentials, and will look for the lab at {}.\n"
        "Start it with 'espbench lab{}', then type 'tls', 'https', 'syslog' or 'eap' at the "
        "console.\n",
        addresses.told, addresses.listen == lab::kLoopback ? "" : " --listen " + addresses.listen);
    return kExitOk;
}

}  // namespace espbench::cli
