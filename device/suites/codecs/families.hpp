// The section `codec`: what a device spends on building and parsing messages (docs/codecs.md).
#pragma once

#include "core/catalog.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

void record_format_cases(Catalog& catalog);
void compression_cases(Catalog& catalog);
void http_codec_cases(Catalog& catalog);
void websocket_cases(Catalog& catalog);
void text_cases(Catalog& catalog);
void base64_cases(Catalog& catalog, crypto::Provider& provider);
void coap_cases(Catalog& catalog);
void mqtt_codec_cases(Catalog& catalog);
void snmp_v2c_cases(Catalog& catalog);
void dns_cases(Catalog& catalog);
void sntp_cases(Catalog& catalog);
void smtp_cases(Catalog& catalog);
void redis_cases(Catalog& catalog);

}  // namespace espbench::suites
