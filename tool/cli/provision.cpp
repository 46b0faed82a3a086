#include <fmt/core.h>

#include "cli/commands.hpp"
#include "support/errors.hpp"

namespace espbench::cli {

int provision(const runner::Plan& plan) {
    const runner::Preparation preparation(plan.network);
    link::Device device(open_target(plan.target));
    const lab::Addresses addresses = preparation.provision(device);
    fmt::print(
        "The device has its credentials, and will look for the lab at {}.\n"
        "Start it with 'espbench lab{}', then type 'tls', 'https', 'syslog' or 'eap' at the "
        "console.\n",
        addresses.told, addresses.listen == lab::kLoopback ? "" : " --listen " + addresses.listen);
    return kExitOk;
}

}  // namespace espbench::cli
