// `run --constant-time`, on cases whose leaks are known (tests/rv32/secrets.cpp), and on libraries.
#include <nlohmann/json.hpp>

#include "core/sampler.hpp"
#include "support/rows.hpp"
#include "support/schema.hpp"

namespace espbench::test {
namespace {

struct Traced : Measured {
    [[nodiscard]] results::Json verdict(const std::string& id) const {
        return results::parse_json(
            results::find_named(row(id).unknown, "constant_time").value_or("{}"));
    }
    // Such as "branch in stops_early".
    [[nodiscard]] std::string leak(const std::string& id) const {
        const auto leak = verdict(id).value("leak", results::Json::object());
        return leak.value("kind", "none") + " in " + leak.value("function", "");
    }
};

Traced trace_cases(const Command& arguments) {
    const TemporaryFolder folder;
    const std::string file = folder / "results.json";
    const Finished finished = run(
        espbench(Command{"run", "--target", "rv32", "--constant-time", "-o", file} + arguments));
    if (finished.status == 2) throw std::runtime_error(finished.err);
    EXPECT_EQ(schema_errors({file}), "");
    return {{finished, results::load(file)}};
}

const Command kSecretsProgram{"--program", in_project("build-rv32/bin/secrets.elf")};

TEST(ConstantTime, PassesWhatKeepsItsSecret) {
    const Traced traced = trace_cases(kSecretsProgram + Command{"secret.kept"});
    EXPECT_EQ(traced.status, 0) << traced.out;
    EXPECT_THAT(traced.out, HasSubstr("Constant time: yes, for the values tried. 4 passed"));
    EXPECT_THAT(traced.out, HasSubstr("power"));
    EXPECT_EQ(traced.verdict("secret.kept.comparison").dump(),
              R"({"verdict":"passed","secrets":["tag"],"values":7})");
    EXPECT_EQ(traced.verdict("secret.kept.idle-branch")["tested_in"].dump(), R"(["refuse_above"])");
    EXPECT_GT(traced.row("secret.kept.comparison").median, 16);
}

TEST(ConstantTime, NamesWhereEachKindOfLeakBegins) {
    const Traced traced = trace_cases(kSecretsProgram + Command{"secret.leak", "--details"});
    EXPECT_EQ(traced.status, 1);
    for (const auto& [name, leak] : {std::pair{"comparison", "branch in stops_early"},
                                     {"refusal", "branch in stops_early"},
                                     {"table", "address in look_up"},
                                     {"division", "division in divide"},
                                     {"zero", "branch in branch_on"},
                                     {"second-call", "address in look_up"},
                                     {"second-secret", "address in look_up"},
                                     {"padding", "address in port::entropy"},
                                     {"randomness", "address in look_up"}}) {
        const std::string id = std::string("secret.leak.") + name;
        EXPECT_EQ(traced.leak(id), leak) << id;
        EXPECT_EQ(traced.row(id).status, Outcome::failed) << id;
    }
    EXPECT_EQ(traced.verdict("secret.leak.second-secret")["leak"]["secret"], "index");
    EXPECT_EQ(traced.verdict("secret.leak.zero")["leak"]["variation"], "with all bits clear");
    EXPECT_THAT(traced.out, HasSubstr("called by look_up_late"));
    EXPECT_THAT(traced.out, HasSubstr("Constant time: no."));
}

TEST(ConstantTime, ACheckThatCouldNotFailIsNoPass) {
    const Traced traced = trace_cases(kSecretsProgram + Command{"secret.doubt"});
    EXPECT_EQ(traced.status, 3) << traced.out;
    for (const auto& [name, why] : {std::pair{"ignored", "does not use it all"},
                                    {"copied", "does not use it all"},
                                    {"never-equal", "with its last byte changed"},
                                    {"always-equal", "a branch in stops_early compares two values"},
                                    {"rare-branch", "a branch in branch_on tests a secret"},
                                    {"wrong-tag", "a branch in stops_early tests a secret"},
                                    {"clock", "does not do the same twice"},
                                    {"crash", "Guest trap: bad load"},
                                    {"refusal", "it fails when the tag is tried"},
                                    {"heap", "what its set-up allocates"},
                                    {"late", "before it calls measure()"},
                                    {"outside", "no byte of the tag may vary"},
                                    {"many", "more than 16 secrets"}}) {
        const std::string id = std::string("secret.doubt.") + name;
        EXPECT_EQ(traced.verdict(id)["verdict"], "cannot tell") << id;
        EXPECT_EQ(traced.row(id).status, Outcome::skipped) << id;
        EXPECT_THAT(traced.row(id).reason, HasSubstr(why)) << id;
    }
}

TEST(ConstantTime, APassCoversNeitherAFilterWithNoSecretNorAWrongAnswer) {
    const Command with_a_pass = kSecretsProgram + Command{"secret.kept.comparison"};
    const Traced idle = trace_cases(with_a_pass + Command{"secret.none"});
    EXPECT_EQ(idle.status, 3);
    EXPECT_THAT(idle.out, HasSubstr("No case that ran for 'secret.none' declares a secret"));
    const Traced wrong = trace_cases(with_a_pass + Command{"secret.wrong-answer"});
    EXPECT_EQ(wrong.status, 1);
    EXPECT_THAT(wrong.row("secret.wrong-answer").reason, HasSubstr(kChecking));
}

TEST(ConstantTime, NeedsTheEmulatedCore) {
    const Finished finished = run(espbench({"run", "crypto.hash", "--constant-time"}));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("Add --target rv32"));
}

TEST(ConstantTime, CatchesTheTablesOfMbedTlsAes) {
    const std::string aes = "crypto.cipher.aes128-ecb.encrypt/16";
    const std::string handshake = "tls.handshake.tls13.p256.full";
    const Traced traced = trace_cases({aes, handshake});
    EXPECT_EQ(traced.status, 1);
    EXPECT_EQ(traced.leak(aes), "address in mbedtls_internal_aes_encrypt");
    EXPECT_THAT(traced.row(handshake).reason, HasSubstr("it needs a peer"));
}

TEST(ConstantTime, PassesLibsodiumsX25519AndBase64) {
    const Traced traced = trace_cases(
        {"crypto.ecdh.x25519", "crypto.recipe.base64-decode", "--provider", "libsodium"});
    EXPECT_EQ(traced.status, 0) << traced.out;
    EXPECT_THAT(traced.out, HasSubstr("3 passed"));
}

TEST(ConstantTime, PassesTheComponentsBuildOfX25519) {
    const Traced traced = trace_cases(kSecretsProgram + Command{"secret.x25519"});
    EXPECT_EQ(traced.status, 0) << traced.out;
}

}  // namespace
}  // namespace espbench::test
