// The key and message cases pass with the real library, and fail with one that is wrong in a way
// that the agent and its requester would agree on.
#include <map>

#include "core/bench.hpp"
#include "crypto/mbedtls/provider.hpp"
#include "suites/snmp/families.hpp"
#include "support/expect.hpp"

namespace espbench::test {
namespace {

using namespace crypto;

Hash another(Hash hash) {
    return hash == Hash::md5 ? Hash::sha1 : Hash::md5;
}

struct WrongHashes : mbed::MbedTls {
    Status hash(Hash hash, Bytes message, MutableBytes digest) override {
        return MbedTls::hash(hash, message.subspan(1), digest);
    }
    Result<Owned<Hasher>> hasher(Hash hash) override { return MbedTls::hasher(another(hash)); }
    Result<Owned<Mac>> hmac(Hash hash) override { return MbedTls::hmac(another(hash)); }
};

struct WrongMode : mbed::MbedTls {
    Result<Owned<crypto::Cipher>> cipher(CipherMode /*mode*/, Direction direction) override {
        return MbedTls::cipher(CipherMode::aes_ctr, direction);
    }
};

std::map<std::string, Outcome> outcomes_with(Provider&& provider) {
    std::map<std::string, Outcome> outcomes;
    const auto run = [&](const Case& subject) {
        Bench bench(subject, {.samples = 1});
        must(bench.run());
        outcomes.emplace(subject.id, bench.row().outcome);
    };
    Catalog catalog(run);
    suites::snmp_key_cases(catalog, provider);
    suites::snmp_message_cases(catalog, provider);
    EXPECT_EQ(outcomes.size(), 38U);
    return outcomes;
}

TEST(SnmpSuite, PassesWithTheRealLibrary) {
    for (const auto& [id, outcome] : outcomes_with(mbed::MbedTls()))
        EXPECT_EQ(outcome, Outcome::ok) << id;
}

TEST(SnmpSuite, FailsWhereAHashIsWrong) {
    for (const auto& [id, outcome] : outcomes_with(WrongHashes()))
        EXPECT_EQ(outcome, id.ends_with("noauth") ? Outcome::ok : Outcome::failed) << id;
}

TEST(SnmpSuite, FailsWhereTheCipherIsWrong) {
    for (const auto& [id, outcome] : outcomes_with(WrongMode()))
        EXPECT_EQ(outcome == Outcome::failed, id.find(".aes") != std::string::npos) << id;
}

}  // namespace
}  // namespace espbench::test
