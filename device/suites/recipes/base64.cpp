// Decoding Base64 in constant time, as a private key in PEM needs. The size is that of the result.
#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/recipes/families.hpp"
#include "suites/recipes/inputs.hpp"

namespace espbench::suites {
namespace {

Status measure_decoding(Bench& bench, crypto::Provider& provider) {
    const Buffer original = EB_TRY(bench.input());
    const Buffer storage = EB_TRY(bench.buffer(crypto::base64_size(original.size()) + 1));
    const Bytes secret = bench.secret("data", original);
    const Bytes text = storage.first(EB_TRY(provider.encode_base64(secret, storage)));
    if (!bench.is_traced()) EB_TRY(expect_known_input(bench.id(), text));
    const Buffer decoded = EB_TRY(bench.buffer(text.size()));
    std::size_t size = 0;
    bench.probe().note(kLeavesOut, "PEM's armour and line breaks");
    return bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(provider.decode_base64(text, decoded));
            return {};
        },
        .check = [&] { return expect_equal(decoded.first(size), original); },
    });
}

}  // namespace

void base64_recipe(Catalog& catalog, crypto::Provider& provider) {
    catalog.add_sizes(CaseId("crypto.recipe.base64-decode"),
                      {.role = Role::recipe, .algorithm = "base64-decode"},
                      std::span(kPacketSizes).last(1), Effort::light,
                      [&](Bench& bench) { return measure_decoding(bench, provider); });
}

}  // namespace espbench::suites
