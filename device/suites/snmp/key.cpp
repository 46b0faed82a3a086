// What a password costs: once for each user and engine, if the result is stored.
#include <array>

#include "core/bench.hpp"
#include "protocols/snmp/keys.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/snmp/families.hpp"
#include "suites/snmp/inputs.hpp"

namespace espbench::suites {
namespace {

using namespace snmp_inputs;
using crypto::Hash;
using crypto::Provider;

// The first is what the code in RFC 3414 A.2 feeds its hash, and most agents after it.
constexpr std::array<std::size_t, 2> kChunkSizes{64, 4096};

Status measure_key(Bench& bench, FunctionRef<Result<snmp::Key>()> compute) {
    snmp::Key key;
    return bench.measure({
        .operation = [&]() -> Status {
            key = EB_TRY(compute());
            return {};
        },
        .check = [&] { return expect_known_answer(bench.id(), {key.resize(key.size())}); },
    });
}

Status measure_derive(Bench& bench, Provider& provider, Hash hash, std::size_t chunk_size) {
    return measure_key(bench, [&] {
        return snmp::password_to_key(provider, hash, bytes_of(kPassword), chunk_size);
    });
}

Status measure_localize(Bench& bench, Provider& provider, Hash hash) {
    const Bytes master = Bytes(kAuthKey).first(crypto::digest_size(hash));
    return measure_key(bench, [&] { return snmp::localize(provider, hash, master, kEngineId); });
}

}  // namespace

void snmp_key_cases(Catalog& catalog, Provider& provider) {
    for (const Protocol& auth : kHashes) {
        const Hash hash = snmp::find_auth_protocol(auth.name)->hash;
        for (const std::size_t chunk_size : kChunkSizes) {
            const Text<7> chunk(chunk_size);
            catalog.add(CaseId("snmp.key.", auth.id, ".derive-", chunk),
                        {.role = Role::kdf,
                         .protocol = "snmp",
                         .algorithm = auth.id,
                         .action = "derive",
                         .mode = chunk},
                        Effort::heavy, [&](Bench& bench) {
                            return measure_derive(bench, provider, hash, chunk_size);
                        });
        }
        catalog.add(
            CaseId("snmp.key.", auth.id, ".localize"),
            {.role = Role::kdf, .protocol = "snmp", .algorithm = auth.id, .action = "localize"},
            Effort::light, [&](Bench& bench) { return measure_localize(bench, provider, hash); });
    }
}

}  // namespace espbench::suites
