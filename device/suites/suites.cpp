#include "suites/suites.hpp"

#include <array>

#include "suites/crypto/families.hpp"
#include "suites/harness.hpp"

namespace espbench::suites {
namespace {

// Declares a suite once for each crypto library.
template <void (*Declare)(Catalog&, crypto::Provider&)>
void for_each_provider(Catalog& catalog) {
    for (crypto::Provider* provider : crypto::providers()) {
        catalog.set_provider(provider->name());
        Declare(catalog, *provider);
    }
}

}  // namespace

std::span<const Suite> all() {
    static constexpr std::array kSuites{
        harness_cases,
        for_each_provider<crypto_cases>,
        platform_random_cases,
    };
    return kSuites;
}

}  // namespace espbench::suites
