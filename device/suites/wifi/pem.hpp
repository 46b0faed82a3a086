#pragma once

#include "core/bytes.hpp"
#include "core/owned.hpp"

namespace espbench::suites::wifi {

// DER certificates, one after another, as PEM with a final zero. ESP-IDF's supplicant would read
// only the first of them in DER.
Result<Buffer> certificates_to_pem(Bytes der);

}  // namespace espbench::suites::wifi
