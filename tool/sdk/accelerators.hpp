// A chip's accelerators, by the names that users give them and by ESP-IDF's options.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "sdk/sdkconfig.hpp"

namespace espbench::sdk {

struct AcceleratorOption {
    std::string_view name;
    const char* option;
};

inline constexpr auto kAcceleratorOptions =
    std::to_array<AcceleratorOption>({{"aes", "MBEDTLS_HARDWARE_AES"},
                                      {"sha", "MBEDTLS_HARDWARE_SHA"},
                                      {"mpi", "MBEDTLS_HARDWARE_MPI"},
                                      {"ecc", "MBEDTLS_HARDWARE_ECC"},
                                      {"gcm", "MBEDTLS_HARDWARE_GCM"},
                                      {"ecdsa", "MBEDTLS_HARDWARE_ECDSA_VERIFY"}});

// A choice is "on", "off", those to turn on ("aes,sha"), or empty to change nothing.
// Both throw BadInput for a name that is no accelerator's.
std::vector<AcceleratorOption> named_accelerators(std::string_view choice);
void choose_accelerators(std::string_view choice, Sdkconfig& settings);

}  // namespace espbench::sdk
