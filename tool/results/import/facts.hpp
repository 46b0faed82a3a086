// What the lines around the results say of the set-up.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace espbench::results {

enum class Fact : std::uint8_t {
    boot,
    chip,
    hertz,
    configured_mhz,
    sdk,
    compiler,
    optimization,
    accelerated,  // "on" or "off"
    no_aes_unit,
    no_sha_unit,
    no_mpi_unit,
    wolfssl_version,
    mbedtls_version,
    openssl_version,
    libressl_version,
    wolfcrypt_banner,
    block_size,
    several_processes,
};

using Facts = std::map<Fact, std::string>;

// What a program printed in this line, about the run that follows.
Facts printed_facts(std::string_view line);

// What a person wrote in this line, before or after the runs, about all of them.
Facts written_facts(std::string_view line);

}  // namespace espbench::results
