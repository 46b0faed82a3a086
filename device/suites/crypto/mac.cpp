#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using crypto::Hash;
using crypto::Provider;

struct MacAlgorithm {
    std::string_view name;
    Result<Owned<crypto::Mac>> (*make)(Provider&);
    std::size_t key_size;
    std::size_t tag_size;
};

template <Hash TheHash>
constexpr MacAlgorithm hmac(std::string_view name) {
    const std::size_t size = crypto::digest_size(TheHash);
    return {name, [](Provider& provider) { return provider.hmac(TheHash); }, size, size};
}

constexpr auto kMacs = std::to_array<MacAlgorithm>({
    hmac<Hash::sha1>("hmac-sha1"),
    hmac<Hash::sha256>("hmac-sha256"),
    hmac<Hash::sha384>("hmac-sha384"),
    hmac<Hash::sha512>("hmac-sha512"),
    {"cmac-aes128", [](Provider& provider) { return provider.aes_cmac(); }, 16, crypto::kTagSize},
    {"poly1305", [](Provider& provider) { return provider.poly1305(); }, 32, crypto::kTagSize},
});

Status measure_mac(Bench& bench, Provider& provider, const MacAlgorithm& algorithm) {
    const auto mac = EB_TRY(algorithm.make(provider));
    const Bytes key = bench.secret("key", key_of(algorithm.key_size));
    const Buffer message = EB_TRY(bench.input());
    const Buffer tag = EB_TRY(Buffer::zeroed(algorithm.tag_size));
    return bench.measure({
        .operation = [&] { return mac->compute(key, message, tag); },
        .check = [&] { return expect_known_answer(bench.id(), {tag}); },
    });
}

}  // namespace

void mac_cases(Catalog& catalog, Provider& provider) {
    for (const MacAlgorithm& algorithm : kMacs) {
        catalog.add_bulk(CaseId("crypto.mac.", algorithm.name),
                         {.role = Role::mac, .algorithm = algorithm.name}, kRecordSizes,
                         [&](Bench& bench) { return measure_mac(bench, provider, algorithm); });
    }
}

}  // namespace espbench::suites
