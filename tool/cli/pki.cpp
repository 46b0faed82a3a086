#include <fmt/core.h>

#include "cli/commands.hpp"
#include "support/errors.hpp"

namespace espbench::cli {

int pki(const runner::NetworkOptions& options) {
    const auto address =
        options.address.empty() ? lab::own_address(os::local_addresses()) : options.address;
    const lab::Pki pki = runner::open_pki(options.pki, address);
    for (const std::string& file : pki.written()) fmt::print("wrote {}\n", file);
    fmt::print("The PKI in {} is ready. Its servers' certificates are for {}.\n",
               pki.folder().string(), address ? *address + " and loopback" : "loopback");
    return kExitOk;
}

}  // namespace espbench::cli
