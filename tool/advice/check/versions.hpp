// Where an ESP-IDF's Mbed TLS differs from the 3.6.6 that rehearses. The facts are from Mbed TLS's
// ChangeLog and ESP-IDF's sources.
#pragma once

#include <string>

#include "advice/check/situation.hpp"
#include "core/trial.hpp"

namespace espbench::advice {

// The certificates that the device parses, whether they are needed or not.
std::vector<X509*> parsed_in(const Scene& scene);

// "ESP-IDF 6.0.1's Mbed TLS 4.0"
std::string library_of(const sdk::Project& project);

// The rehearsal follows these.
bool prefers_long_curves(const sdk::Project& project);
bool may_refuse_pss_in_tls12(const sdk::Project& project);
bool ds_signs_with_pss(const sdk::Project& project);

// With esp-tls's ciphersuites_list.
bool can_name_suites(const sdk::Project& project);

// Whether a server with that chain and only TLS 1.2 would meet that fault, if both versions were
// on.
bool risks_pss(const Scene& scene);
// Explains a rehearsal that failed at an RSA-PSS signature in TLS 1.2.
Obstacle refused_pss(const sdk::Project& project);

// The number that the device would print for that of the rehearsal, or 0 if it is not known.
int code_on_device(int code, const sdk::Project& project);

// Each difference by which a handshake that worked fails there, or may.
Reasons doubt_success(const trial::Report& report, const Scene& scene);
// Its reason, as an "unknown" where that version may be more lenient.
Reason as_of_version(const Obstacle& obstacle, const sdk::Project& project);

}  // namespace espbench::advice
