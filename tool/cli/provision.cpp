#include <fmt/core.h>

#include "cli/commands.hpp"
#include "support/errors.hpp"

namespace espbench::cli {

int provision(const ProvisionOptions& options) {
    link::Device device(open_target(options.target));
    const lab::Addresses addresses =
        lab::choose_addresses({device.join_network().address, device.description().evidence},
                              options.network.address, os::local_addresses());
    store_lab_settings(device, open_pki(options.network.pki, addresses.told), addresses.told);
    fmt::print(
        "The device has its credentials, and will look for the lab at {}.\n"
        "Start it with 'espbench lab{}', then type 'tls', 'https' or 'syslog' at the console.\n",
        addresses.told, addresses.listen == lab::kLoopback ? "" : " --listen " + addresses.listen);
    return kExitOk;
}

}  // namespace espbench::cli
