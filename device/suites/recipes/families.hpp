// Recipes: the cryptographic work of one step of a protocol, and no more. Each row says what it
// leaves out, and docs/cases.md what it includes.
#pragma once

#include "core/catalog.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

void ssh_kex_recipe(Catalog& catalog, crypto::Provider& provider);
void ssh_packet_recipe(Catalog& catalog, crypto::Provider& provider);
void hybrid_kex_recipe(Catalog& catalog, crypto::Provider& provider);
void quic_packet_recipe(Catalog& catalog, crypto::Provider& provider);
void jwt_recipes(Catalog& catalog, crypto::Provider& provider);
void base64_recipe(Catalog& catalog, crypto::Provider& provider);

inline void recipe_cases(Catalog& catalog, crypto::Provider& provider) {
    for (const auto family : {ssh_kex_recipe, ssh_packet_recipe, hybrid_kex_recipe,
                              quic_packet_recipe, jwt_recipes, base64_recipe})
        family(catalog, provider);
}

// The name of that condition.
inline constexpr std::string_view kLeavesOut = "leaves_out";

}  // namespace espbench::suites
