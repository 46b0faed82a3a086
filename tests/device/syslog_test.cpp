#include "protocols/syslog/syslog.hpp"

#include <fmt/core.h>

#include "crypto/provider.hpp"
#include "device/default_provider.hpp"
#include "support/expect.hpp"
#include "support/scripted_stream.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

std::string formatted(const syslog::Message& message) {
    syslog::MessageText text;
    const Status status = syslog::format(message, text);
    return status ? std::string(text.view()) : error_of(status);
}

// RFC 5424 §6.5, example 3.
TEST(Syslog, FormatsTheRfcsExample) {
    const std::array<syslog::Parameter, 3> parameters{
        {{"iut", "3"}, {"eventSource", "Application"}, {"eventID", "1011"}}};
    const std::array<syslog::Element, 1> elements{{{"exampleSDID@32473", parameters}}};
    EXPECT_EQ(formatted({20, 5, 1'065'910'455'003, "mymachine.example.com", "evntslog", "", "ID47",
                         elements, "An application event log entry..."}),
              "<165>1 2003-10-11T22:14:15.003Z mymachine.example.com evntslog - ID47 "
              "[exampleSDID@32473 iut=\"3\" eventSource=\"Application\" "
              "eventID=\"1011\"] \xef\xbb\xbf"
              "An application event log entry...");
    EXPECT_EQ(formatted({}), "<134>1 - - - - - -");
}

TEST(Syslog, RefusesWhatTheRfcForbids) {
    const std::array<syslog::Element, 1> bad_name{{{"a]b", {}}}};
    EXPECT_THAT(formatted({.hostname = "two words"}), HasSubstr("header field"));
    EXPECT_THAT(formatted({.facility = 24}), HasSubstr("facility"));
    EXPECT_THAT(formatted({.elements = bad_name}), HasSubstr("structured data"));
    EXPECT_EQ(formatted({.text = std::string(2026, 'x')}).size(), 2048U);
    EXPECT_THAT(formatted({.text = std::string(2027, 'x')}), HasSubstr("longer than 2048"));
}

TEST(Syslog, FramesCountBytesAndFillEachWrite) {
    ScriptedStream stream;
    std::array<std::uint8_t, 10> buffer{};
    syslog::FrameWriter frames(stream, buffer);
    for (const char* message : {"\xc3\xa9", "abcd", "x"}) must(frames.add(message));
    must(frames.flush());
    EXPECT_THAT(stream.writes, ElementsAre("2 \xc3\xa9"
                                           "4 abcd",
                                           "1 x"));
    EXPECT_THAT(error_of(frames.add("123456789")), HasSubstr("longer than the buffer"));
}

void send_to_rsyslog(crypto::TlsVersion version) {
    Server rsyslog;
    start_rsyslog(rsyslog);
    const lab::Identity own = shared_pki().identity("rsa2048", "client");
    const std::string root = lab::to_der(shared_pki().root("rsa2048"));
    const std::string chain = lab::to_der(own.chain);
    const std::string key = lab::to_der(own.key.get());
    const auto tcp = must(port::connect({{127, 0, 0, 1}, rsyslog.port()}, 30'000));
    const auto tls = must(default_provider().tls_connection({.version = version,
                                                             .trusted = bytes_of(root),
                                                             .server_name = "127.0.0.1",
                                                             .own_chain = bytes_of(chain),
                                                             .own_key = bytes_of(key)},
                                                            *tcp));
    must(tls->handshake({}));

    const std::array<syslog::Parameter, 1> parameters{{{"k", "a]b \"c\" \\ \xc3\xa9"}}};
    const std::array<syslog::Element, 1> elements{{{"b@32473", parameters}}};
    std::array<std::uint8_t, 4096> buffer{};
    syslog::FrameWriter frames(*tls, buffer);
    std::string expected;
    for (int i = 0; i < 500; ++i) {
        const std::string text = fmt::format("{} \xe2\x82\xac \xf0\x9f\x8c\xa1 12 <34>", i);
        must(frames.add(
            formatted({16, 6, 1'767'323'045'078, "esp32", "bench", "7", "T1", elements, text})));
        expected +=
            "16|6|2026-01-02T03:04:05.078Z|esp32|bench|7|T1|[b@32473 k=\"a\\]b \\\"c\\\" \\\\ "
            "\xc3\xa9\"]|\xef\xbb\xbf" +
            text + "\n";
    }
    must(frames.flush());
    EXPECT_TRUE(
        eventually([&] { return slurp(rsyslog.file("log")).size() >= expected.size(); }, 30s));
    EXPECT_EQ(slurp(rsyslog.file("log")), expected);
}

TEST(Syslog, RsyslogReceivesEveryMessageIntactOverTls12) {
    send_to_rsyslog(crypto::TlsVersion::tls12);
}

TEST(Syslog, RsyslogReceivesEveryMessageIntactOverTls13) {
    send_to_rsyslog(crypto::TlsVersion::tls13);
}

}  // namespace
}  // namespace espbench::test
