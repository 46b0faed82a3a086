// The cases that talk TLS, DTLS, HTTP, syslog and MQTT. docs/cases.md says what each figure
// includes.
#pragma once

#include "core/catalog.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

void handshake_cases(Catalog& catalog, crypto::Provider& provider);
void session_cases(Catalog& catalog, crypto::Provider& provider);
void record_cases(Catalog& catalog, crypto::Provider& provider);
void https_cases(Catalog& catalog, crypto::Provider& provider);
void secure_syslog_cases(Catalog& catalog, crypto::Provider& provider);
void dtls_cases(Catalog& catalog, crypto::Provider& provider);
void mqtt_cases(Catalog& catalog, crypto::Provider& provider);

// These use no crypto library.
void plain_http_cases(Catalog& catalog);
void plain_syslog_cases(Catalog& catalog);

}  // namespace espbench::suites
