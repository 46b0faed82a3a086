// --server, against nginx and against servers that go wrong.
#include <fmt/core.h>

#include "support/files.hpp"
#include "support/rows.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

using Use = lab::CertificateRequest::Use;

class OwnServerTest : public testing::Test {
protected:
    void serve(const std::string& settings = "ssl_protocols TLSv1.2 TLSv1.3;",
               const char* chain = "rsa2048") {
        start_nginx(server, pki.certificate_file(chain, "server"), pki.key_file(chain, "server"),
                    settings);
    }

    // With a certificate made to order, under the RSA intermediate.
    void serve(const lab::CertificateRequest& request, const char* key_type = "rsa2048") {
        lab::Identity issuer = pki.identity("rsa2048", "intermediate");
        const lab::PrivateKey key = lab::generate_key(key_type);
        lab::Chain chain;
        chain.push_back(lab::issue(request, key.get(), &issuer));
        chain.push_back(std::move(issuer.chain.front()));
        write_file(server.file("chain.pem"), lab::to_pem(chain));
        write_file(server.file("key.pem"), lab::to_pem(key.get()));
        start_nginx(server, server.file("chain.pem"), server.file("key.pem"),
                    "ssl_protocols TLSv1.2 TLSv1.3;");
    }

    Measured aim(Command arguments, const char* chain = "rsa2048") {
        arguments.insert(arguments.end(), {"--server", server.address(), "--ca",
                                           pki.certificate_file(chain, "root")});
        return measure(arguments);
    }

    void expect_failures(const Measured& run, const std::string& reason) {
        EXPECT_EQ(run.status, 1);
        EXPECT_TRUE(run.file.run.complete);
        for (const results::Row& row : run.file.rows) {
            EXPECT_THAT(row.reason, HasSubstr(reason)) << row.id;
            EXPECT_FALSE(row.median.has_value());
        }
    }

    const char* const full = "tls.handshake.*.rsa2048.full";
    const lab::Pki& pki = shared_pki();
    Server server;
};

TEST_F(OwnServerTest, NginxServesBothVersionsResumptionAndChunkedPages) {
    serve();
    const Measured run = aim({"tls.handshake", "https", "syslog.connect", "--path", "/data"});
    EXPECT_EQ(run.status, 0) << run.out;
    for (const char* id :
         {"tls.handshake.tls12.rsa2048.full", "tls.handshake.tls13.rsa2048.full",
          "tls.handshake.tls12.rsa2048.resumed", "tls.handshake.tls12.rsa2048.resumed-by-id",
          "tls.handshake.tls13.rsa2048.resumed", "tls.handshake.tls13.rsa2048.default",
          "https.get.new/1024", "https.get.resumed/65536", "https.get.keepalive/65536",
          "https.post.keepalive/4096", "https.page.new"}) {
        EXPECT_EQ(run.row(id).status, Outcome::ok) << id << ": " << run.row(id).reason;
        EXPECT_EQ(condition(run.row(id), "server"), server.address());
    }
    EXPECT_THAT(run.row("tls.handshake.tls13.p256.full").reason,
                HasSubstr("of another type; it is rsa2048"));
    EXPECT_THAT(run.row("tls.handshake.tls13.rsa2048.mutual").reason,
                HasSubstr("asked for no client certificate"));
    EXPECT_THAT(run.row("syslog.connect").reason, HasSubstr("needs the lab"));
    EXPECT_GT(figure(run.file.run.link, "round_trip_ns"), 0);
}

TEST_F(OwnServerTest, NothingIsPostedUnlessAPathIsNamed) {
    serve("ssl_protocols TLSv1.3; access_log access.log;");
    const Measured run = aim({"https"});
    EXPECT_THAT(run.row("https.post.new/256").reason, HasSubstr("name a --path"));
    EXPECT_THAT(slurp(server.file("access.log")), AllOf(HasSubstr("GET"), Not(HasSubstr("POST"))));
}

TEST_F(OwnServerTest, NginxWithAClientCertificate) {
    serve(fmt::format("ssl_protocols TLSv1.2 TLSv1.3; ssl_verify_client on; ssl_verify_depth 2; "
                      "ssl_client_certificate {};",
                      pki.certificate_file("p256", "root").string()),
          "p256");
    const Measured run = aim(
        {"tls.handshake.*.p256", "https.get", "--client-cert",
         pki.certificate_file("p256", "client"), "--client-key", pki.key_file("p256", "client")},
        "p256");
    EXPECT_EQ(run.status, 0) << run.out;
    for (const char* id : {"tls.handshake.tls12.p256.mutual", "tls.handshake.tls13.p256.mutual",
                           "https.get.new/1024"}) {
        EXPECT_EQ(condition(run.row(id), "client_certificate"), "sent")
            << id << ": " << run.row(id).reason;
    }
    EXPECT_THAT(run.row("tls.handshake.tls13.p256.full").reason, HasSubstr("see the mutual row"));
}

TEST_F(OwnServerTest, AKeyOfAnyTypeHasItsRows) {
    serve({"server", Use::server, {"logger.example"}}, "p384");
    const Measured run = aim({"tls.handshake.*.any", "--name", "logger.example"});
    EXPECT_EQ(run.status, 0) << run.out;
    EXPECT_EQ(condition(run.row("tls.handshake.tls13.any.full"), "server_key"), "p384");
}

TEST_F(OwnServerTest, AVersionThatIsNotOfferedFailsItsRowsAndHttpsTakesTheOther) {
    serve("ssl_protocols TLSv1.3;");
    const Measured run = aim({full, "https.get.*/1024"});
    EXPECT_THAT(run.row("tls.handshake.tls12.rsa2048.full").reason,
                HasSubstr("server_hello: the peer does not offer this TLS version (-0x7780)"));
    for (const char* id :
         {"https.get.new/1024", "https.get.resumed/1024", "https.get.keepalive/1024"})
        EXPECT_EQ(condition(run.row(id), "version"), "TLS 1.3") << id;
}

TEST_F(OwnServerTest, AnotherGroupThanTheOneAskedForFails) {
    serve("ssl_protocols TLSv1.2; ssl_ecdh_curve prime256v1;", "p256");
    expect_failures(aim({"tls.handshake.tls12.p256.full"}, "p256"),
                    "the group is not the one asked for; it was tls12");
}

TEST_F(OwnServerTest, AWrongCaFails) {
    serve();
    expect_failures(aim({full}, "p256"),
                    "server_certificate: the chain does not lead to the trusted CA (-0x2700)");
}

TEST_F(OwnServerTest, AWrongNameFails) {
    serve();
    expect_failures(aim({full, "https.page", "--name", "other.example"}),
                    "server_certificate: the certificate is for another name (-0x2700)");
}

TEST_F(OwnServerTest, AnExpiredCertificateFails) {
    serve({"server", Use::server, {"127.0.0.1"}, std::chrono::days(-1)});
    expect_failures(aim({full}), "server_certificate: a certificate has expired (-0x2700)");
}

TEST_F(OwnServerTest, AnOversizedChainFails) {
    lab::CertificateRequest request{"server", Use::server, {"127.0.0.1"}};
    for (int i = 0; i < 1500; ++i)
        request.names.push_back(fmt::format("host-number-{}.example", i));
    serve(request);
    expect_failures(aim({full}), "the certificate chain is too large for the input buffer");
}

TEST_F(OwnServerTest, ARefusedTicketFails) {
    // nginx then hands out sessions, and keeps none.
    serve("ssl_protocols TLSv1.2 TLSv1.3; ssl_session_cache none; ssl_session_tickets off;");
    expect_failures(aim({"tls.handshake.*.rsa2048.resumed", "tls.handshake.*.resumed-by-id"}),
                    "the server refused the ticket or session");
}

TEST_F(OwnServerTest, AClosedPortFails) {
    expect_failures(aim({full}),
                    "connecting: Connection refused (error 111); tried 127.0.0.1, port");
}

TEST_F(OwnServerTest, AServerThatStallsFails) {
    server.start({"socat",
                  fmt::format("TCP-LISTEN:{},bind=127.0.0.1,reuseaddr,fork", server.port()),
                  "EXEC:sleep 60"});
    expect_failures(aim({"tls.handshake.tls13.rsa2048.full"}),
                    "server_hello: no answer within the deadline");
}

TEST_F(OwnServerTest, AServerThatDiesInMidHandshakeFails) {
    Server real;
    start_nginx(real, pki.certificate_file("rsa2048", "server"), pki.key_file("rsa2048", "server"),
                "ssl_protocols TLSv1.2;");
    server.start({"socat",
                  fmt::format("TCP-LISTEN:{},bind=127.0.0.1,reuseaddr,fork", server.port()),
                  "TCP:" + real.address() + ",readbytes=500"});
    expect_failures(aim({"tls.handshake.tls12.rsa2048.full"}),
                    "server_certificate: the peer closed the connection (-0x7280)");
}

TEST_F(OwnServerTest, BadFilesAndOptionsExitWith2) {
    const std::string root = pki.certificate_file("rsa2048", "root");
    const std::string key = pki.key_file("p256", "client");
    std::string nine;
    for (int i = 0; i < 9; ++i) nine += slurp(root);
    write_file(server.file("nine.pem"), nine);
    write_file(server.file("cut.pem"), slurp(root).erase(200, 70));
    for (const auto& [options, advice] : std::initializer_list<std::pair<Command, std::string>>{
             {{"--ca", key}, "a private key and no certificate"},
             {{"--ca", server.file("nine.pem")}, "limit of 8 certificates"},
             {{"--ca", server.file("cut.pem")}, "is damaged"},
             {{"--client-cert", root}, "no private key"},
             {{"--client-cert", root, "--client-key", key}, "does not belong"},
             {{"--path", "/a b\r\nHost: x"}, "should be a path"}}) {
        Command arguments{"run", "tls", "--server", server.address()};
        arguments.insert(arguments.end(), options.begin(), options.end());
        const Finished finished = run(espbench(arguments));
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, AllOf(HasSubstr(advice), Not(HasSubstr("BEGIN"))));
    }
}

}  // namespace
}  // namespace espbench::test
