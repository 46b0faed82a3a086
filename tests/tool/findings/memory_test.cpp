// The heap to reserve.
#include "tool/findings/said.hpp"

namespace espbench::test {
namespace {

using Peaks = std::initializer_list<std::pair<const char*, std::uint64_t>>;

ResultFile with_peaks(Peaks peaks) {
    ResultFile file = made_up_run({});
    for (const auto& [id, peak] : peaks)
        file.rows.emplace_back(made_up_row(id, 1)).heap_peak = peak;
    return file;
}

TEST(Memory, TheReserveIsTheGreediestRowAndAQuarterRoundedUp) {
    ResultFile file = with_peaks({{kRsaHandshake, 40001}, {kEcdsaHandshake, 30000}});
    file.rows[1].heap_largest = 16400;
    EXPECT_THAT(said(file, "Memory"),
                AllOf(HasSubstr("reserve 51 kB of heap, 17 kB of it"),
                      HasSubstr("a quarter to spare"), Not(HasSubstr("record of 16 KiB"))));
    file.rows[1].heap_largest = 4000;
    EXPECT_THAT(said(file, "Memory"), HasSubstr("No case held a record of 16 KiB"));
}

TEST(Memory, EveryKindOfConnectionCounts) {
    for (const char* id :
         {"tls.group.tls13.p521", "tls.client-cert.tls12.p256", "tls.connections.tls13",
          "tls.server.tls12.p256.full", "https.get.new/1024", "https.post.new/256",
          "https.page.new", "https.plain-get.new/1024", "syslog.connect", "mqtt.connect.new",
          "dtls.handshake.dtls12.p256.full", "eap.tls12.ttls-pap", "wifi.assoc.peap-mschapv2"}) {
        EXPECT_THAT(said(with_peaks({{kRsaHandshake, 24000}, {id, 41000}}), "Memory"),
                    HasSubstr("reserve 52 kB"))
            << id;
    }
}

TEST(Memory, AServerOfAnotherTransportIsNoTlsServer) {
    ResultFile file = with_peaks({{"tls.server.tls12.p256.full", 8000}});
    EXPECT_THAT(said(file, "Memory"), HasSubstr("TLS server"));
    file.rows[0].traits.transport = "dtls";
    EXPECT_THAT(said(file, "Memory"), Not(HasSubstr("a TLS server")));
}

TEST(Memory, VariantsAndTheSdksOwnClientsCountButNotAnotherLibrary) {
    ResultFile file = with_peaks({{kRsaHandshake, 24000}, {"https.post.new/256", 41000}});
    file.rows[1].variant = "power-save";
    for (const char* provider : {"mbedtls", "esp-tls", "esp_http_client"}) {
        file.rows[1].provider = provider;
        EXPECT_THAT(said(file, "Memory"), HasSubstr("reserve 52 kB")) << provider;
    }
    file.rows[1].provider = "wolfssl";
    EXPECT_THAT(said(file, "Memory"), HasSubstr("reserve 30 kB"));
}

TEST(Memory, WorkOnAnOpenConnectionComesOnTopOfWhatThatHolds) {
    for (const char* id : {"tls.record.aes128-gcm.receive/16384", "https.get.keepalive/65536",
                           "syslog.send.tls-batched", "mqtt.publish.qos1/256"}) {
        ResultFile file = with_peaks({{kRsaHandshake, 20000}, {id, 17000}});
        file.rows[0].heap_kept = 15000;
        EXPECT_THAT(said(file, "Memory"),
                    AllOf(HasSubstr("reserve 40 kB"), HasSubstr("the open connection 15.0 kB")))
            << id;
    }
}

TEST(Memory, RowsThatShowLessThanAWholeTlsConnectionSizeNone) {
    for (const char* id :
         {"https.plain-post.new/256", "mqtt.publish.qos1/256", "mqtt.connect.resumed"})
        EXPECT_THAT(said(with_peaks({{id, 2000}}), "Memory"), Not(HasSubstr("TLS"))) << id;
}

TEST(Memory, PacketsAreAddedUnlessTheFirmwareHasCountedThem) {
    ResultFile file = with_peaks({{kRsaHandshake, 40000}});
    file.rows[0].counters = {{"bytes_sent", 200}, {"bytes_received", 70000}};
    EXPECT_THAT(said(file, "Memory"), HasSubstr("reserve 50 kB"));
    file.run.target = "rv32";
    EXPECT_THAT(said(file, "Memory"), AllOf(HasSubstr("reserve 60 kB of heap, 2 kB of it"),
                                            HasSubstr("packets (estimated) 8.00 kB")));
    file.rows[0].counters.clear();
    EXPECT_THAT(said(file, "Memory"), HasSubstr("packets (estimated) 12.8 kB"));
    file.rows[0].traits = results::traits_from_id("crypto.rsa.2048.sign");
    EXPECT_THAT(said(file, "Memory"), HasSubstr("reserve 50 kB"));
}

TEST(Memory, ARowThatFailedMakesTheReserveALowerBound) {
    ResultFile file = with_peaks({{kEcdsaHandshake, 32000}, {kRsaHandshake, 0}});
    file.rows[1].status = Outcome::failed;
    EXPECT_THAT(said(file, "Memory"),
                AllOf(HasSubstr("reserve at least 40 kB"),
                      HasSubstr("No figure for tls.handshake.tls12.rsa2048.full")));
    file.rows[1].status = Outcome::skipped;
    EXPECT_THAT(said(file, "Memory"), HasSubstr("reserve 40 kB"));
}

TEST(Memory, AConnectionsHeadroomIsWhatTheNetworkLeaves) {
    ResultFile file = with_peaks({{kRsaHandshake, 40000}});
    file.run.heap_free = 200000;
    EXPECT_THAT(said(file, "Memory"), Not(HasSubstr("were free")));
    file.run.heap_free_connected = 150000;
    EXPECT_THAT(said(file, "Memory"), HasSubstr("with the network up are 3.00x the reserve"));
    file.rows[0].traits = results::traits_from_id("crypto.rsa.2048.sign");
    EXPECT_THAT(said(file, "Memory"), HasSubstr("at the start are 4.00x the reserve"));
}

}  // namespace
}  // namespace espbench::test
