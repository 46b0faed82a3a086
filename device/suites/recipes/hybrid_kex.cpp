// A TLS 1.3 client's work for the group X25519MLKEM768: its two key shares, and then both secrets.
#include "core/bench.hpp"
#include "suites/crypto/kem.hpp"
#include "suites/recipes/families.hpp"
#include "suites/recipes/x25519_share.hpp"

namespace espbench::suites {
namespace {

Status measure_exchange(Bench& bench, crypto::Provider& provider) {
    const auto kem = EB_TRY(make_set_up<KemExchange>(provider));
    X25519Share share(provider);
    bench.probe().note(kLeavesOut, "the server's side, key schedule, ML-KEM's 64 random bytes");
    return bench.measure({
        .before = [&] { return share.renew(); },
        .operation = [&]() -> Status {
            EB_TRY(kem->generate());
            EB_TRY(share.generate_and_agree());
            return kem->decapsulate();
        },
        .check = [&]() -> Status {
            EB_TRY(kem->check_public_key());
            EB_TRY(kem->check_decapsulation());
            return share.check();
        },
    });
}

}  // namespace

void hybrid_kex_recipe(Catalog& catalog, crypto::Provider& provider) {
    catalog.add(CaseId("crypto.recipe.hybrid-kex-x25519-mlkem768"),
                {.role = Role::recipe, .algorithm = "hybrid-kex-x25519-mlkem768"}, Effort::heavy,
                [&](Bench& bench) { return measure_exchange(bench, provider); });
}

}  // namespace espbench::suites
