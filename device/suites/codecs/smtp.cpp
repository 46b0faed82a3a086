// Mailing a reading. The dialogue follows RFC 5321 §D.1, with RFC 4954's AUTH and the user of
// RFC 4616 §4.
#include <array>

#include "codecs/protocols.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/readings.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::Smtp;

constexpr auto kReplies = std::to_array<std::string_view>({
    "220 mail.example.com Service ready\r\n",
    "250-mail.example.com\r\n250-8BITMIME\r\n250 AUTH PLAIN LOGIN\r\n",
    "235 2.7.0 Authentication successful\r\n",
    "250 OK\r\n",
    "250 OK\r\n",
    "354 Start mail input; end with <CRLF>.<CRLF>\r\n",
    "250 OK\r\n",
    "221 mail.example.com Service closing transmission channel\r\n",
});
// The reply by which the server takes the mail over.
constexpr std::size_t kAcceptance = 6;

// lwIP puts a space after FROM: and TO:, which RFC 5321 §3.3 does not allow, and writes no Date.
constexpr std::string_view kBeforeBody =
    "EHLO [192.0.2.7]\r\n"
    "AUTH PLAIN AHRpbQB0YW5zdGFhZnRhbnN0YWFm\r\n"
    "MAIL FROM: <boiler-07@example.com>\r\n"
    "RCPT TO: <plant@example.com>\r\n"
    "DATA\r\n"
    "From: <boiler-07@example.com>\r\n"
    "To: <plant@example.com>\r\n"
    "Subject: Reading\r\n"
    "\r\n";
constexpr std::string_view kAfterBody = "\r\n.\r\nQUIT\r\n";

Status measure_dialogue(Bench& bench, const Smtp& library) {
    const Text<kRoomForReading> body(text_of(EB_TRY(json_reading())));
    const codecs::Mail mail{"boiler-07@example.com", "plant@example.com", "Reading", body.c_str()};
    const Text<kBeforeBody.size() + kRoomForReading + kAfterBody.size()> expected(kBeforeBody, body,
                                                                                  kAfterBody);
    const Buffer commands = EB_TRY(bench.buffer(expected.size()));
    const Owned<codecs::SmtpClient> client = EB_TRY(library.open("tim", "tanstaaftanstaaf"));
    std::size_t size = 0;
    const auto send = [&](std::span<const std::string_view> replies) -> Status {
        size = EB_TRY(client->send(mail, commands, replies));
        return {};
    };
    EB_TRY(bench.measure({
        .operation = [&] { return send(kReplies); },
        .check = [&] { return expect_equal(commands.first(size), bytes_of(expected)); },
    }));
    std::size_t both_ways = expected.size();
    for (const std::string_view reply : kReplies) both_ways += reply.size();
    count_encoded(bench, both_ways);
    return expect_truncation_refused(bytes_of(kReplies[kAcceptance]), [&](Bytes part) {
        auto replies = kReplies;
        replies[kAcceptance] = text_of(part);
        return send(std::span(replies).first(kAcceptance + 1));
    });
}

}  // namespace

void smtp_cases(Catalog& catalog) {
    add_codec(catalog, Candidate<Smtp>{"lwip", &codecs::espbench_lwip_smtp}, "smtp.dialogue",
              {.protocol = "smtp", .action = "send"}, 0, measure_dialogue);
}

}  // namespace espbench::suites
