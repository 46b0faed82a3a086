#include <algorithm>
#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/measurement_keys.hpp"

namespace espbench::suites {
namespace {

using crypto::Provider;
using Verifier = Owned<crypto::ChainVerifier>;

// At depth 1 the intermediate is the anchor; at depth 2 the root is, and two signatures are
// checked.
Result<Verifier> load(Provider& provider, const Chain& chain, int depth) {
    Verifier verifier = EB_TRY(provider.chain_verifier());
    EB_TRY(verifier->add_certificate(chain.leaf));
    if (depth == 2) EB_TRY(verifier->add_certificate(chain.intermediate));
    EB_TRY(verifier->add_anchor(depth == 2 ? chain.root : chain.intermediate));
    return verifier;
}

Status expect_forgery_refused(Provider& provider, const Chain& chain, int depth,
                              const char* hostname) {
    if (hostname != nullptr)
        return expect_refusal(EB_TRY(load(provider, chain, depth))->verify("other.example"));
    constexpr std::array kSigned{&Chain::leaf, &Chain::intermediate};
    for (const auto certificate : std::span(kSigned).first(static_cast<std::size_t>(depth))) {
        const Buffer copy = EB_TRY(Buffer::copy_of(chain.*certificate));
        copy[copy.size() - 1] ^= 1U;  // A certificate ends in its signature.
        Chain forged = chain;
        forged.*certificate = copy;
        const Verifier verifier = EB_TRY(load(provider, forged, depth));
        EB_TRY(expect_refusal(verifier->verify(nullptr)));
    }
    return {};
}

Status measure_parse(Bench& bench, Provider& provider, const Chain& chain) {
    Verifier verifier;
    return bench.measure({
        .before = [&]() -> Status {
            verifier = nullptr;
            verifier = EB_TRY(provider.chain_verifier());
            return {};
        },
        .operation = [&] { return verifier->add_certificate(chain.leaf); },
        .check = [&]() -> Status {
            EB_TRY(verifier->add_anchor(chain.intermediate));
            return verifier->verify(kLeafHostname);
        },
    });
}

// The chain is parsed anew each time, so that its keys are cold, as those of a handshake are.
Status measure_verify(Bench& bench, Provider& provider, const Chain& chain, int depth,
                      const char* hostname) {
    Verifier verifier;
    return bench.measure({
        .before = [&]() -> Status {
            verifier = nullptr;
            verifier = EB_TRY(load(provider, chain, depth));
            return {};
        },
        .operation = [&] { return verifier->verify(hostname); },
        .check = [&] { return expect_forgery_refused(provider, chain, depth, hostname); },
    });
}

}  // namespace

void x509_cases(Catalog& catalog, Provider& provider) {
    const auto add_chain = [&](std::string_view name, const Chain& chain) {
        catalog.add(CaseId("crypto.x509.", name, ".parse"),
                    {.role = Role::certificate, .key = name, .action = "parse"}, Effort::light,
                    [&](Bench& bench) { return measure_parse(bench, provider, chain); });
        for (const int depth : {1, 2}) {
            const Text<7> mode("depth", depth);
            catalog.add(CaseId("crypto.x509.", name, ".verify-", mode),
                        {.role = Role::certificate, .key = name, .action = "verify", .mode = mode},
                        Effort::heavy, [&](Bench& bench) {
                            return measure_verify(bench, provider, chain, depth, nullptr);
                        });
        }
    };
    add_chain("rsa2048", kRsa2048Chain);
    catalog.add(
        CaseId("crypto.x509.rsa2048.verify-hostname"),
        {.role = Role::certificate, .key = "rsa2048", .action = "verify", .mode = "hostname"},
        Effort::heavy, [&](Bench& bench) {
            return measure_verify(bench, provider, kRsa2048Chain, 1, kLeafHostname);
        });
    add_chain("rsa4096", kRsa4096Chain);
    add_chain("p256", kP256Chain);
    add_chain("p384", kP384Chain);
}

}  // namespace espbench::suites
