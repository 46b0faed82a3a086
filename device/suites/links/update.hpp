#pragma once

#include "core/bench.hpp"
#include "core/update_medium.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

// Downloads an image of bench.bytes(), which are whole sectors, to the start of `medium`.
Status measure_update(Bench& bench, crypto::Provider& provider, UpdateMedium& medium,
                      bool is_secure);

}  // namespace espbench::suites
