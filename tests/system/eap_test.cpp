// The peer against FreeRADIUS and hostapd, and the lab against wpa_supplicant's eapol_test.
#include <atomic>
#include <csignal>
#include <thread>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <fmt/format.h>

#include "core/bytes.hpp"
#include "core/lab_ports.hpp"
#include "lab/radius.hpp"
#include "results/json.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/rows.hpp"
#include "support/simulated_board.hpp"

namespace espbench::test {
namespace {

using asio::ip::udp;
using lab::Settings;

// All that a shell, FreeRADIUS or a format string would like to interpret.
constexpr const char* kUser = R"(Zoë O'Neil "Z" ${x} %{y} #1)";
constexpr const char* kPassword = R"( pä$$ 'w\'o"rd" \n\\ ${prefix} %{User-Name} `id` € \)";
constexpr const char* kSecret = R"(s é'c"ret ${x} #)";

// Passes datagrams to a server. It loses one in each direction, and doubles every other reply.
class BadLink {
public:
    explicit BadLink(std::uint16_t server_port)
        : server_(asio::ip::address_v4::loopback(), server_port) {
        relay_next();
        thread_ = std::jthread([this] { context_.run(); });
    }
    BadLink(const BadLink&) = delete;
    BadLink& operator=(const BadLink&) = delete;
    ~BadLink() { context_.stop(); }

    [[nodiscard]] std::uint16_t port() const { return port_; }

    std::atomic<int> requests = 0;
    std::atomic<int> identities = 0;  // Each starts an authentication.
    std::atomic<int> replies = 0;

private:
    // Only a first request has no State (RFC 2865, 5.24).
    [[nodiscard]] bool starts_authentication(std::size_t size) const {
        for (std::size_t at = 20; at < size;
             at += static_cast<std::uint8_t>(datagram_.at(at + 1))) {
            if (datagram_.at(at) == 24) return false;
        }
        return true;
    }

    void relay_next() {
        socket_.async_receive_from(asio::buffer(datagram_), sender_,
                                   [this](std::error_code, std::size_t size) {
                                       const auto send = [&](const udp::endpoint& receiver) {
                                           socket_.send_to(asio::buffer(datagram_, size), receiver);
                                       };
                                       if (sender_ != server_) {
                                           client_ = sender_;
                                           if (starts_authentication(size)) ++identities;
                                           if (++requests != 2) send(server_);
                                       } else if (++replies != 4) {
                                           send(client_);
                                           send(client_);
                                       }
                                       relay_next();
                                   });
    }

    asio::io_context context_;
    udp::socket socket_{context_, {asio::ip::address_v4::loopback(), 0}};
    std::uint16_t port_ = socket_.local_endpoint().port();
    udp::endpoint server_;
    udp::endpoint client_;
    udp::endpoint sender_;
    std::array<char, 4096> datagram_{};
    std::jthread thread_;
};

class Eap : public ::testing::Test {
protected:
    std::string file(const std::string& name, const std::string& content) const {
        write_file(folder / name, content);
        return folder / name;
    }

    std::string network_file(const Settings& settings) const {
        std::string text;
        for (const auto& [name, value] : settings) text += fmt::format("{}={}\n", name, value);
        return file("network.conf", text);
    }

    std::vector<results::Row> measure(const std::string& filter, const Settings& settings) const {
        const Finished finished =
            run(espbench({"run", filter, "--samples", "2", "--details", "--network",
                          network_file(settings), "-o", folder / "rows.json"}));
        const std::string saved = slurp(folder / "rows.json");
        for (const char* secret : {"pä$$", "s é'c"})
            EXPECT_THAT(finished.out + finished.err + saved, Not(HasSubstr(secret)));
        return results::from_json_text(saved).rows;
    }

    // Aims the cases at the server on `port`, as a user would at their own.
    [[nodiscard]] Settings own(Settings changes = {}, const char* chain = "rsa2048") const {
        changes.merge(Settings{{"radius", fmt::format("127.0.0.1:{}", port)},
                               {"radius-secret", kSecret},
                               {"radius-ca", pki.certificate_file(chain, "root")},
                               {"radius-name", kRadiusName},
                               {"radius-cert", pki.certificate_file(chain, "client")},
                               {"radius-key", pki.key_file(chain, "client")},
                               {"eap-identity", "anonymous"},
                               {"eap-user", kUser},
                               {"eap-password", kPassword}});
        return changes;
    }

    void start_freeradius() {
        freeradius.emplace(
            pki, lab::RadiusPlan{{kSecret, kUser, kPassword}, "127.0.0.1", "127.0.0.1", port});
        if (!freeradius->problem().empty()) throw std::runtime_error(freeradius->problem());
    }

    static Command hostapd(const std::string& configuration) {
        const std::string unpacked = in_project(".deps/hostapd/usr/sbin/hostapd");
        return {"env", "LD_PRELOAD=" + built("loopback-only.so"),
                std::filesystem::exists(unpacked) ? unpacked : "hostapd", configuration};
    }

    TemporaryFolder folder;
    lab::Pki pki{state_home() / "espbench/pki", std::nullopt};
    std::uint16_t port = free_port();
    std::optional<lab::RadiusServer> freeradius;
};

TEST_F(Eap, EveryCasePassesAgainstTheLabWithAwkwardCredentials) {
    const auto rows =
        measure("eap", {{"lab-secret", kSecret}, {"lab-user", kUser}, {"lab-password", kPassword}});
    EXPECT_EQ(rows.size(), 16U);
    for (const results::Row& row : rows) {
        ASSERT_EQ(row.status, Outcome::ok) << row.id << ": " << row.reason;
        EXPECT_THAT(condition(row, "peer"), HasSubstr("not ESP-IDF's supplicant"));
        EXPECT_THAT(condition(row, "version"),
                    HasSubstr(row.id.find("tls13") != std::string::npos ? "TLS 1.3" : "TLS 1.2"));
        EXPECT_THAT(row.counters, testing::Contains(testing::Pair("naks", 0))) << row.id;
        // No certificate travels in a resumed handshake.
        EXPECT_EQ(figure(row.counters, "bytes_received") < 1500, row.id.starts_with("eap.resumed"))
            << row.id;
    }
}

TEST_F(Eap, TheUsersOwnServerIsBroughtToTheMethodByANak) {
    start_freeradius();
    const auto rows = measure("eap.tls12", own());
    ASSERT_EQ(rows.size(), 5U);
    for (const results::Row& row : rows) {
        if (row.id.ends_with("p256")) {
            EXPECT_THAT(row.reason, HasSubstr("no client certificate of this key type"));
        } else {
            ASSERT_EQ(row.status, Outcome::ok) << row.id << ": " << row.reason;
            EXPECT_EQ(figure(row.counters, "naks"), row.id.ends_with("peap-mschapv2") ? 0 : 1);
        }
    }
}

TEST_F(Eap, EveryMethodPassesAgainstHostapd) {
    for (const char* chain : {"rsa2048", "p256"}) {
        const std::string users = fmt::format(
            "* PEAP,TTLS,TLS\n\"zoë o'neil\" MSCHAPV2,TTLS-PAP,TTLS-MSCHAPV2 {:02x} [2]\n",
            fmt::join(bytes_of(kPassword), ""));
        const Process server(hostapd(file(
            "hostapd.conf",
            fmt::format("driver=none\ninterface=none\neap_server=1\neap_user_file={}\nca_cert={}\n"
                        "server_cert={}\nprivate_key={}\nradius_server_clients={}\n"
                        "radius_server_auth_port={}\ntls_flags=[ENABLE-TLSv1.3]\ntls_session_"
                        "lifetime=600\n",
                        file("users", users), pki.certificate_file(chain, "root").string(),
                        pki.certificate_file(chain, "radius").string(),
                        pki.key_file(chain, "radius").string(),
                        file("clients", fmt::format("127.0.0.1/32 {}\n", kSecret)), port))));
        ASSERT_TRUE(eventually([&] { return lab::is_udp_port_taken("127.0.0.1", port); }))
            << server.out();
        const bool is_rsa = chain == std::string_view("rsa2048");
        const auto rows =
            measure(is_rsa ? "eap" : "eap.*p256", own({{"eap-user", "zoë o'neil"}}, chain));
        EXPECT_EQ(rows.size(), is_rsa ? 16U : 2U);
        for (const results::Row& row : rows) {
            if (is_rsa && row.id.ends_with("p256")) continue;
            // hostapd 2.10 is older than RFC 9190, and of its TLS 1.3 resumptions only TTLS works.
            if (row.id == "eap.resumed-tls13.tls-rsa2048" ||
                row.id == "eap.resumed-tls13.peap-mschapv2")
                continue;
            EXPECT_EQ(row.status, Outcome::ok) << row.id << ": " << row.reason;
        }
    }
}

TEST_F(Eap, EachFaultNamesItsStep) {
    start_freeradius();
    const Settings wrong_password{{"eap-password", "wrong"}};
    const Settings strange_client{{"radius-cert", pki.certificate_file("p256", "client")},
                                  {"radius-key", pki.key_file("p256", "client")}};
    for (const auto& [filter, changes, reason] :
         std::vector<std::tuple<std::string, Settings, std::string>>{
             {"eap.tls12.ttls-pap", wrong_password, "inner authentication: the server re"},
             {"eap.tls13.ttls-mschapv2", wrong_password, "inner authentication: the server re"},
             {"eap.tls13.peap-*", wrong_password,
              "inner authentication: the server refused the user name or password"},
             {"eap.tls12.ttls-pap",
              {{"eap-user", "nobody"}},
              "inner authentication: the server rejected"},
             {"eap.tls1?.ttls-pap",
              {{"radius-ca", pki.certificate_file("p256", "root")}},
              "server_certificate: "},
             {"eap.tls1?.peap-*", {{"radius-name", "other.test"}}, "server_certificate: "},
             {"eap.tls1?.tls-p256", strange_client, "rejected our credentials"}}) {
        const auto rows = measure(filter, own(changes));
        EXPECT_FALSE(rows.empty());
        for (const results::Row& row : rows) {
            EXPECT_EQ(row.status, Outcome::failed) << row.id;
            EXPECT_THAT(row.reason, HasSubstr(reason)) << row.id;
        }
    }
}

TEST_F(Eap, AWrongPasswordIsTriedOnceInARunOrASoak) {
    start_freeradius();
    const auto attempts_during = [&](const Command& arguments) {
        const BadLink link(port);
        const Settings settings =
            own({{"eap-password", "wrong"}, {"radius", fmt::format("127.0.0.1:{}", link.port())}});
        const Measured measured =
            measure_fully(arguments + Command{"--network", network_file(settings)});
        EXPECT_EQ(measured.status, 1);
        EXPECT_THAT(measured.file.rows.at(0).reason, HasSubstr("refused the user name or pass"));
        return link.identities.load();
    };
    EXPECT_EQ(attempts_during({"eap.*peap*", "eap.*ttls*"}), 1);
    EXPECT_EQ(attempts_during({"eap.*peap*", "eap.*ttls*", "--soak", "3s"}), 1);
}

TEST_F(Eap, ARacksBoardsTryAWrongPasswordOnceBetweenThem) {
    start_freeradius();
    const BadLink link(port);
    const std::array<SimulatedBoard, 3> boards{SimulatedBoard(), SimulatedBoard(),
                                               SimulatedBoard()};
    Command command{"run",
                    "eap.tls12.peap-mschapv2",
                    "--quick",
                    "-o",
                    folder / "rack",
                    "--network",
                    network_file(own({{"eap-password", "wrong"},
                                      {"radius", fmt::format("127.0.0.1:{}", link.port())}}))};
    for (const SimulatedBoard& board : boards) command = command + Command{"--port", board.port()};
    const Finished finished = run(espbench(command));
    EXPECT_THAT(finished.err, HasSubstr("3 of 3 boards"));
    EXPECT_THAT(finished.out, HasSubstr("not tried again"));
    EXPECT_EQ(link.identities, 1);
}

TEST_F(Eap, SecretsAreLentAndOnlyProvisionStoresThem) {
    start_freeradius();
    const Command network{"--network",
                          network_file(own({{"ssid", "home"}, {"wifi-password", "pä$$ word"}}))};
    const auto stored = [] {
        std::string all;
        std::error_code absent;
        for (const auto& entry :
             std::filesystem::directory_iterator(state_home() / "espbench/device", absent))
            all += slurp(entry.path());
        return all;
    };
    EXPECT_EQ(test::measure(network + Command{"crypto.hash.md5/64", "eap.tls12.ttls-pap"}).status,
              0);
    EXPECT_THAT(stored(), AllOf(Not(HasSubstr("pä$$")), Not(HasSubstr(kSecret))));
    ASSERT_EQ(run(espbench(Command{"provision"} + network)).status, 0);
    EXPECT_THAT(stored(), AllOf(HasSubstr("pä$$ word"), HasSubstr(kPassword), HasSubstr(kSecret)));
}

TEST_F(Eap, AWrongSecretIsWaitedForOnlyOnce) {
    start_freeradius();
    const auto rows = measure("eap.tls1?.ttls-pap", own({{"radius-secret", "wrong"}}));
    EXPECT_THAT(rows.at(0).reason,
                HasSubstr("sending the identity: no RADIUS reply: the shared secret is wrong"));
    EXPECT_THAT(rows.at(1).reason, HasSubstr("earlier in this run"));
}

TEST_F(Eap, LostAndDoubledDatagramsDoNoHarm) {
    start_freeradius();
    const BadLink link(port);
    const auto rows = measure("eap.tls13.tls-rsa2048",
                              own({{"radius", fmt::format("127.0.0.1:{}", link.port())}}));
    EXPECT_EQ(rows.at(0).status, Outcome::ok) << rows.at(0).reason;
    EXPECT_GT(link.replies, 4);
}

TEST_F(Eap, ATakenPortIsNamed) {
    start_freeradius();
    EXPECT_THAT(lab::RadiusServer(pki, freeradius->plan()).problem(),
                HasSubstr("another program has UDP port"));
}

TEST_F(Eap, TheLabServesEapolTestAndLeavesNothingRunning) {
    const Settings settings{{"lab-user", kUser},
                            {"lab-password", kPassword},
                            {"lab-secret", "public"},
                            {"ssid-eap", "Café \"1\""}};
    // Away from the blocks that other tests' labs take.
    constexpr std::uint16_t kBlock = 19440;
    const std::uint16_t radius = lab_port(kBlock, LabService::radius);
    const Process server(espbench(
        {"lab", "--first-port", std::to_string(kBlock), "--network", network_file(settings)}));
    ASSERT_TRUE(server.await_output("The lab is listening")) << server.err();
    EXPECT_THAT(server.out(),
                HasSubstr(fmt::format("127.0.0.1, port {}, shared secret public", radius)));

    for (const auto& [identity, method, inner, chain] :
         {std::tuple{"tls-rsa2048", "TLS", "", "rsa2048"},
          {"tls-p256", "TLS", "", "p256"},
          {"ttls", "TTLS", "auth=PAP", "rsa2048"},
          {"ttls", "TTLS", "auth=MSCHAPV2", "rsa2048"},
          {"peap", "PEAP", "auth=MSCHAPV2", "rsa2048"}}) {
        for (const bool is_tls13 : {false, true}) {
            const std::string configuration = fmt::format(
                "network={{\nkey_mgmt=WPA-EAP\neap={}\nanonymous_identity=\"{}\"\nidentity={:02x}\n"
                "password={:02x}\nphase1=\"tls_disable_tlsv1_3={:d}\"\nphase2=\"{}\"\nca_cert=\"{}"
                "\"\n"
                "domain_match=\"{}\"\nclient_cert=\"{}\"\nprivate_key=\"{}\"\n}}\n",
                method, identity, fmt::join(bytes_of(kUser), ""),
                fmt::join(bytes_of(kPassword), ""), !is_tls13, inner,
                pki.certificate_file(chain, "root").string(), kRadiusName,
                pki.certificate_file(chain, "client").string(),
                pki.key_file(chain, "client").string());
            const Finished finished =
                run({"eapol_test", "-c", file("peer.conf", configuration), "-a", "127.0.0.1", "-p",
                     std::to_string(radius), "-s", "public"});
            EXPECT_EQ(finished.status, 0) << identity << ' ' << inner << ' ' << is_tls13;
            EXPECT_NE(finished.out.find("MPPE keys OK: 1"), std::string::npos);
            EXPECT_EQ(finished.out.find("server hello") != std::string::npos &&
                          finished.out.find("encrypted extensions") != std::string::npos,
                      is_tls13);
        }
    }

    // With no driver, hostapd still reads and checks all of the file.
    std::string access_point =
        slurp(state_home() / fmt::format("espbench/radius-{}/hostapd.conf", radius));
    access_point.replace(access_point.find("nl80211"), 7, "none");
    Command command = hostapd(file("hostapd.conf", access_point));
    command.insert(command.begin(), {"stdbuf", "-oL"});
    EXPECT_TRUE(Process(command).await_output("AP-ENABLED"));

    server.signal(SIGKILL);
    EXPECT_TRUE(eventually([&] { return !lab::is_udp_port_taken("127.0.0.1", radius); }));
}

TEST(WifiWithoutARadio, EveryRowIsSkippedWithTheReason) {
    const Finished finished =
        run({built("espbench-device")},
            "set wifi-password 'hunter2 hunter2'\nset echo off\nwifi scan\nwifi assoc\nwifi wake\n"
            "wifi connect\nwifi frob\nset wifi-password short\nset\nreport\n");
    EXPECT_THAT(
        finished.out,
        AllOf(HasSubstr("0 ok, 16 skipped"), HasSubstr("error: the Linux port drives no radio"),
              HasSubstr("error: usage: wifi connect"), HasSubstr("8 to 63 bytes"),
              HasSubstr("(hidden)"), Not(HasSubstr("hunter2"))));
}

}  // namespace
}  // namespace espbench::test
