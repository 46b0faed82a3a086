#pragma once

#include "crypto/provider.hpp"

namespace espbench::test {

inline crypto::Provider& default_provider() {
    return *crypto::providers().front();
}

}  // namespace espbench::test
