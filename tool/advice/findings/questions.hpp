// The choices that a design makes, and the rows that bear on each.
#pragma once

#include <cstdint>
#include <string_view>

#include "advice/findings/choice.hpp"

namespace espbench::advice::findings::questions {

struct TlsVersion {
    const char* id;
    std::string_view name;
};
inline constexpr TlsVersion kTls12{"tls12", "TLS 1.2"};
inline constexpr TlsVersion kTls13{"tls13", "TLS 1.3"};

enum class Handshake : std::uint8_t { full, resumed };

Question server_certificate(TlsVersion version);
Question server_signature();
Question device_certificate(TlsVersion version);
Question device_signature();
Question group(TlsVersion version);
Question key_agreement();
Question aead(std::uint32_t bytes);
Question mac(std::uint32_t bytes);

Question tls_version(Handshake handshake);
Question resumption(TlsVersion version);
Question wake_cycle();
Question keep_alive();
Question reconnection();
Question eap_method(TlsVersion version);

Question wpa2_key();
Question snmp_feeding(const char* hash, std::string_view name);

}  // namespace espbench::advice::findings::questions
