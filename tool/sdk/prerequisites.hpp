// The programs that builds and runs need. Each function runs set-up, which names a package before
// it installs it, and throws BadInput, which names the package, for a program that is still
// missing.
#pragma once

namespace espbench::sdk {

// With CMake and Ninja.
void require_host_compiler();
void require_rv32_compiler();

void require_qemu();

}  // namespace espbench::sdk
