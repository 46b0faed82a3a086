// The rv32 port, in QEMU.
#include <gmock/gmock.h>

#include "sdk/rv32_image.hpp"
#include "support/made_up_runs.hpp"
#include "support/rows.hpp"
#include "support/schema.hpp"

namespace espbench::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// Not measure(), whose --quick would fix the number of samples.
Measured count(Command arguments) {
    arguments.insert(arguments.begin(), {"--target", "rv32"});
    return measure_fully(arguments);
}

Measured probe(Command filters) {
    filters.insert(filters.end(), {"--program", in_project("build-rv32/bin/probes.elf")});
    return count(filters);
}

TEST(Rv32, CountsEveryInstructionAndAcrossTheCountersWrap) {
    const Measured probed = probe({"probe.short", "probe.long", "probe.wrapping"});
    const double least = probed.row("probe.short").median.value_or(0);
    EXPECT_NEAR(least, 2 << 12, 100);
    EXPECT_EQ(probed.row("probe.long").median, least + (2 << 20) - (2 << 12));
    EXPECT_THAT(probed.row("probe.wrapping").samples,
                testing::ElementsAre(least + (6U << 28U) - (2 << 12)));
}

TEST(Rv32, ACrashOrAHangFailsOneRowWithItsAddress) {
    const Measured probed =
        probe({"probe.short", "probe.null", "probe.overflow", "probe.hang", "probe.last"});
    EXPECT_EQ(probed.status, 1);
    EXPECT_THAT(probed.row("probe.null").reason, ContainsRegex("bad load at 0x80.*0x00000004"));
    EXPECT_THAT(probed.row("probe.overflow").reason, HasSubstr("bad store at 0x80"));
    EXPECT_THAT(probed.row("probe.hang").reason, HasSubstr("hung at 0x80"));
    EXPECT_EQ(probed.row("probe.last").median, probed.row("probe.short").median);
    EXPECT_TRUE(probed.file.run.complete);
}

TEST(Rv32, FixedSeedsNeverReachASocket) {
    EXPECT_THAT(probe({"probe.undeclared-network"}).row("probe.undeclared-network").reason,
                HasSubstr("does not declare"));
}

TEST(Rv32, CountsRepeatWhateverRanBefore) {
    const Command subset{"crypto.hash.sha256",     "crypto.aead.aes128-gcm.seal/1024",
                         "crypto.ecdsa.p256.sign", "crypto.ecdh.x25519.agree",
                         "crypto.x509.rsa2048",    "snmp.message.sha256.aes128"};
    Command more = subset;
    more.insert(more.end(), {"crypto.rsa.2048.encrypt", "https.plain-post.new/256"});
    const Measured first = count(subset);
    const Measured second = count(more);
    ASSERT_EQ(first.status + second.status, 0) << first.out << second.out;
    for (const results::Row& row : first.file.rows) {
        const results::Row& again = second.row(row.id);
        EXPECT_EQ(std::tie(row.first, row.samples, row.heap_peak, row.stack),
                  std::tie(again.first, again.samples, again.heap_peak, again.stack))
            << row.id;
    }
    EXPECT_EQ(first.row("crypto.hash.sha256/1024").n, 1U);
    EXPECT_EQ(first.row("crypto.ecdh.x25519.agree").n, 3U);
}

TEST(Rv32, TalksToTheLabAndCountsNoWaiting) {
    const Measured talked = count(
        {"tls.handshake.tls13.rsa2048.full", "eap.tls12.ttls-pap", "syslog.send.udp", "snmp.udp"});
    ASSERT_EQ(talked.status, 0) << talked.out;
    EXPECT_EQ(talked.file.run.evidence, Evidence::emulated);
    EXPECT_EQ(talked.file.run.profile, "stock");
    EXPECT_EQ(talked.file.run.optimization, "-Og");
    const results::Row& handshake = talked.row("tls.handshake.tls13.rsa2048.full");
    EXPECT_EQ(handshake.unit, Unit::instructions);
    EXPECT_EQ(condition(handshake, "exact"), "false");
    EXPECT_THAT(handshake.phases, Not(testing::Contains(testing::Key("waiting"))));
    EXPECT_NEAR(figure(handshake.counters, "computing") / handshake.median.value_or(0), 1, 1e-6);
}

TEST(Rv32, CountsConnectionsWithoutExhaustingTheHeap) {
    const Measured filled = count({"--samples", "1", "tls.connections.tls12"});
    const results::Row& row = filled.row("tls.connections.tls12");
    EXPECT_EQ(condition(row, "limited_by"), "heap, less 16 KiB for the network");
    // The port has 320 KiB, and a connection's record buffers alone take 20.
    EXPECT_THAT(figure(row.counters, "connections_at_once"),
                testing::AllOf(testing::Ge(6), testing::Le(15)));
}

TEST(Rv32, AOnePercentGatePassesARepeatAndCatchesASlowdown) {
    const TemporaryFolder folder;
    const Command filters{"crypto.hash.sha1", "crypto.ecdh.x25519.keygen",
                          "https.post.resumed/256"};
    results::save(count(filters).file, folder / "old.json");
    results::ResultFile again = count(filters).file;
    const auto gate = [&](const char* only, const char* limit) {
        results::save(again, folder / "new.json");
        return run(espbench({"compare", folder / "old.json", folder / "new.json", "--only", only,
                             "--fail-over", limit}));
    };
    EXPECT_EQ(gate("crypto", "1").status, 0);
    // A count that includes the network is not known to 1 %.
    EXPECT_EQ(gate("https", "1").status, 3);
    EXPECT_EQ(gate("https", "6").status, 0);
    EXPECT_EQ(schema_errors({folder / "new.json"}), "");
    slow_down(again.rows.front(), 1.011);
    EXPECT_EQ(gate("*", "1").status, 1);
}

TEST(Rv32, TheTunedProfileGivesTheSameAnswers) {
    const Measured tuned = count({"--profile", "tuned", "crypto.bignum.mul", "crypto.ecdh.x25519",
                                  "crypto.ecdsa.p256", "crypto.ecdsa.p521.verify",
                                  "crypto.rsa.2048.sign-cold", "tls.handshake.tls13.p256.full"});
    // A row is ok only if its answer was right. A skipped one gave none, and would exit 0 too.
    EXPECT_GE(tuned.file.rows.size(), 6U);
    for (const results::Row& row : tuned.file.rows)
        EXPECT_EQ(row.status, Outcome::ok) << row.id << ": " << row.reason;
    for (const char* option : {"TUNING_P256_VERIFY", "TUNING_RSA_VERIFY", "TUNING_X25519"})
        EXPECT_THAT(tuned.file.run.options, testing::Contains(testing::Pair(option, "true")));
    EXPECT_EQ(tuned.file.run.profile, "tuned");
    EXPECT_EQ(tuned.file.run.optimization, "-O2");
}

TEST(Rv32, ABuildWithoutTls13SkipsTheCaseThatOffersEveryVersion) {
    const std::string id = "tls.handshake.tls13.rsa2048.default";
    const auto image = sdk::Rv32Image::with_options({"CONFIG_MBEDTLS_SSL_PROTO_TLS1_3=n"});
    EXPECT_EQ(count({id, "--program", image.file()}).row(id).reason,
              "TLS 1.3 is compiled out of Mbed TLS");
}

TEST(Rv32, AMissingToolchainNamesItsPackage) {
    const TemporaryFolder empty;
    const Finished finished =
        run({"env", "PATH=" + empty.path(), built("espbench"), "run", "--target", "rv32"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("gcc-riscv64-unknown-elf"));
}

TEST(Rv32, AnOptionThatItCannotFollowFailsTheBuild) {
    EXPECT_THAT([] { sdk::Rv32Image::with_options({"CONFIG_MBEDTLS_DYNAMIC_BUFFER=y"}); },
                testing::ThrowsMessage<sdk::BuildFailed>(
                    HasSubstr("cannot follow CONFIG_MBEDTLS_DYNAMIC_BUFFER")));
}

}  // namespace
}  // namespace espbench::test
