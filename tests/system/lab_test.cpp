// The network cases against the lab, and the lab against other clients.
#include "lab/lab.hpp"

#include <csignal>
#include <future>
#include <list>
#include <random>

#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include "core/lab_ports.hpp"
#include "support/rows.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

Measured measure_in_lab(Command arguments) {
    arguments.insert(arguments.end(), {"--pki", shared_pki().folder()});
    return measure(arguments);
}

std::string negotiated(const results::Row& row) {
    return fmt::format("{} {} {} {}", condition(row, "version"), condition(row, "group"),
                       condition(row, "resumed"), figure(row.counters, "round_trips"));
}

TEST(Lab, ServesTheWholeSectionWithNoPreparation) {
    std::filesystem::remove_all(state_home() / "espbench");
    const Measured run = measure({"tls", "https", "syslog"});
    ASSERT_EQ(run.status, 0) << run.err;
    for (const results::Row& row : run.file.rows) {
        if (row.id.ends_with("dhe2048")) continue;
        EXPECT_EQ(row.status, Outcome::ok) << row.id;
    }
    for (const char* name : {"round_trip_ns", "send_bytes_per_s", "receive_bytes_per_s"})
        EXPECT_GT(figure(run.file.run.link, name), 0);

    for (const auto& [id, expected] : std::initializer_list<std::pair<const char*, const char*>>{
             {"tls.handshake.tls12.p256.full", "TLS 1.2 x25519 no 2"},
             {"tls.handshake.tls12.rsa2048.resumed-by-id", "TLS 1.2 none yes 1"},
             {"tls.handshake.tls13.rsa2048.resumed", "TLS 1.3 x25519 yes 1"},
             {"tls.handshake.tls13.rsa2048.resumed-psk-only", "TLS 1.3 none yes 1"},
             {"tls.handshake.tls13.rsa2048.hello-retry", "TLS 1.3 p256 no 2"},
             {"tls.group.tls13.p521", "TLS 1.3 p521 no 1"},
             {"tls.server.tls12.p256.full", "TLS 1.2 x25519 no 1"},
             {"tls.server.tls12.p256.resumed", "TLS 1.2 none yes 1"},
             {"tls.server.tls12.rsa2048.resumed", "TLS 1.2 none yes 1"},
             {"tls.server.tls12.rsa2048.resumed-by-id", "TLS 1.2 none yes 1"},
             {"tls.server.group.tls12.p256", "TLS 1.2 p256 no 1"},
             {"tls.server.group.tls13.p384", "TLS 1.3 p384 no 1"},
             {"tls.server.group.tls13.p521", "TLS 1.3 p521 no 1"},
             {"https.post.new/256", "TLS 1.2 x25519 no 4"},
             {"https.post.resumed/256", "TLS 1.2 none yes 3"},
             {"https.post.keepalive/256", "TLS 1.2 x25519 no 1"}}) {
        EXPECT_EQ(negotiated(run.row(id)), expected) << id;
    }

    const results::Row& full = run.row("tls.handshake.tls13.rsa2048.full");
    EXPECT_LT(figure(full.counters, "computing"), full.median);
    EXPECT_LT(figure(full.counters, "longest_step"), figure(full.counters, "computing"));
    EXPECT_GT(figure(full.phases, "server_certificate_verify"), 0);
    EXPECT_GT(figure(full.counters, "lab_us"), 0);
    EXPECT_GT(full.heap_largest, 16384U);
    EXPECT_TRUE(full.heap_peak > full.heap_kept && full.heap_kept > 16384U + 4096U);
    EXPECT_GT(figure(run.row("tls.handshake.tls13.rsa2048.mutual").counters, "bytes_sent"),
              figure(full.counters, "bytes_sent") + 1500);
    EXPECT_THAT(condition(run.row("tls.handshake.tls13.rsa2048.unverified"), "verification"),
                HasSubstr("NONE"));
    EXPECT_EQ(condition(run.row("tls.record.aes128-ccm.send/16384"), "record_bytes"), "4096");
    EXPECT_GT(figure(run.row("tls.session.tls12.save").counters, "session_bytes"), 700);
    // Only the ticket carries the session itself.
    EXPECT_GT(
        figure(run.row("tls.server.tls12.rsa2048.resumed").counters, "bytes_received"),
        figure(run.row("tls.server.tls12.rsa2048.resumed-by-id").counters, "bytes_received") + 100);
    EXPECT_EQ(figure(run.row("tls.connections.tls13").counters, "connections_at_once"), 32);
}

TEST(Lab, ServesFiniteFieldsOrSaysThatItsOpensslCannot) {
    const Measured measured = measure_in_lab({"tls.*dhe2048"});
    const bool has_suite =
        run({"openssl", "ciphers", "ALL"}).out.find(":DHE-RSA-AES128-GCM-SHA256") !=
        std::string::npos;
    for (const char* id : {"tls.group.tls12.dhe2048", "tls.server.group.tls12.dhe2048"}) {
        const results::Row& row = measured.row(id);
        EXPECT_EQ(row.status, has_suite ? Outcome::ok : Outcome::skipped);
        EXPECT_THAT(
            has_suite ? negotiated(row) : row.reason,
            HasSubstr(has_suite ? "TLS 1.2 dhe2048 no" : "does not have this cipher suite"));
    }
}

TEST(Lab, TwoRunsShareAMachine) {
    state_home();
    shared_pki();
    auto other =
        std::async(std::launch::async, measure_in_lab, Command{"tls.handshake.tls12", "syslog"});
    EXPECT_EQ(measure_in_lab({"tls.handshake.tls13", "syslog"}).status, 0);
    EXPECT_EQ(other.get().status, 0);
}

TEST(Lab, AfterOneProvisioningABareConsoleReachesIt) {
    const Command device{built("espbench-device")};
    EXPECT_THAT(run(device, "run tls.session\n").out,
                HasSubstr("no lab is set: run 'espbench provision'"));
    ASSERT_EQ(run(espbench({"provision", "--pki", shared_pki().folder()})).status, 0);
    EXPECT_THAT(run(device, "set lab\n").out, HasSubstr("127.0.0.1:18400"));

    // Not the usual block, so that the test can run beside a real lab.
    const std::string block = std::to_string(20000 + getpid() % 400 * kLabBlockSize);
    Process lab(espbench({"lab", "--pki", shared_pki().folder(), "--first-port", block}));
    ASSERT_TRUE(lab.await_output("Ctrl-C stops it")) << lab.err();
    ASSERT_EQ(run(device, "set lab 127.0.0.1:" + block + "\n").status, 0);
    EXPECT_THAT(run(device, "set samples 1\nsyslog\n").out,
                AllOf(HasSubstr("link.round-trip"), HasSubstr("8 ok, 0 skipped, 0 failed")));

    const Finished second =
        run(espbench({"lab", "--pki", shared_pki().folder(), "--first-port", block}));
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("Is another lab running?"));
    lab.signal(SIGINT);
    EXPECT_EQ(lab.finish().status, 0);
}

TEST(Lab, OneThatCannotBeReachedIsDiagnosedOnce) {
    const std::uint16_t port = free_port();
    const std::string output =
        run({built("espbench-device")}, fmt::format("set lab 127.0.0.1:{}\nhttps\n", port)).out;
    const std::size_t advice = output.find("ufw");
    ASSERT_NE(advice, std::string::npos);
    EXPECT_EQ(output.rfind("ufw"), advice);
    EXPECT_THAT(output, AllOf(HasSubstr("Connection refused"),
                              HasSubstr(fmt::format("{}-{}", port, port + 19)),
                              HasSubstr("0 ok, 0 skipped, 26 failed")));
}

class LabClientTest : public testing::Test {
protected:
    // What `openssl s_client` hears in answer to a line.
    std::string s_client(LabService service, Command options) {
        options.insert(options.begin(),
                       {"openssl", "s_client", "-brief", "-verify_return_error", "-connect",
                        fmt::format("127.0.0.1:{}", lab_port(lab.block(), service))});
        Process client(options);
        client.type("hello, lab\n");
        eventually([&] {
            return !client.out().empty() || client.err().find(":error:") != std::string::npos;
        });
        return client.out();
    }

    asio::ip::tcp::socket connect(std::uint16_t port) {
        asio::ip::tcp::socket socket(context);
        socket.connect({asio::ip::address_v4::loopback(), port});
        return socket;
    }

    const lab::Pki& pki = shared_pki();
    lab::Lab lab{pki, "127.0.0.1", std::nullopt};
    asio::io_context context;
};

TEST_F(LabClientTest, OpenSslsClientGetsItsEcho) {
    for (const char* version : {"-tls1_2", "-tls1_3"}) {
        const auto trusting = [&](const char* chain) {
            return Command{version, "-verify_ip", "127.0.0.1", "-CAfile",
                           pki.certificate_file(chain, "root")};
        };
        EXPECT_EQ(s_client(LabService::echo_rsa2048, trusting("rsa2048")), "hello, lab\n");
        EXPECT_EQ(s_client(LabService::echo_p256, trusting("p256")), "hello, lab\n");
        Command mutual = trusting("p256");
        EXPECT_EQ(s_client(LabService::mutual_p256, mutual), "");
        const std::string own = pki.certificate_file("p256", "client");
        mutual.insert(mutual.end(),
                      {"-cert", own, "-cert_chain", pki.certificate_file("p256", "intermediate"),
                       "-key", pki.key_file("p256", "client")});
        EXPECT_EQ(s_client(LabService::mutual_p256, mutual), "hello, lab\n");
    }
}

TEST_F(LabClientTest, ItSurvivesGarbageAndIdleClients) {
    std::mt19937 random(1);
    std::list<asio::ip::tcp::socket> idle;
    for (std::uint16_t port = lab.block(); port <= lab_port(lab.block(), LabService::syslog);
         ++port) {
        std::string noise(20'000, '\0');
        std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
        for (const std::string& garbage :
             {noise, std::string(20'000, 'a'), std::string("sink 99999999999 1\n"),
              std::string("99999999 x"),
              std::string("POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n")}) {
            std::error_code refused;
            auto socket = connect(port);
            asio::write(socket, asio::buffer(garbage), refused);
        }
        idle.push_back(connect(port));
    }
    EXPECT_EQ(
        s_client(LabService::echo_rsa2048, {"-CAfile", pki.certificate_file("rsa2048", "root")}),
        "hello, lab\n");
}

}  // namespace
}  // namespace espbench::test
