#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using crypto::Hash;

struct NamedHash {
    std::string_view name;
    Hash hash;
};

constexpr auto kHashes = std::to_array<NamedHash>({
    {"md5", Hash::md5},
    {"sha1", Hash::sha1},
    {"sha224", Hash::sha224},
    {"sha256", Hash::sha256},
    {"sha384", Hash::sha384},
    {"sha512", Hash::sha512},
    {"sha3-256", Hash::sha3_256},
});

constexpr std::array<std::uint32_t, 6> kSizes{16, 64, 256, 1024, 4096, 16384};

Status measure_hash(Bench& bench, crypto::Provider& provider, Hash hash) {
    const Buffer input = EB_TRY(bench.input());
    const Bytes message = bench.secret("message", input);
    const Buffer digest = EB_TRY(Buffer::zeroed(crypto::digest_size(hash)));
    return bench.measure({
        .operation = [&] { return provider.hash(hash, message, digest); },
        .check = [&] { return expect_known_answer(bench.id(), {digest}); },
    });
}

}  // namespace

void hash_cases(Catalog& catalog, crypto::Provider& provider) {
    for (const NamedHash& entry : kHashes) {
        catalog.add_bulk(CaseId("crypto.hash.", entry.name),
                         {.role = Role::hash, .algorithm = entry.name}, kSizes,
                         [&](Bench& bench) { return measure_hash(bench, provider, entry.hash); });
    }
}

}  // namespace espbench::suites
