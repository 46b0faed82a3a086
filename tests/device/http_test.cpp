#include <fmt/core.h>

#include "protocols/http/client.hpp"
#include "support/property.hpp"
#include "support/scripted_stream.hpp"

namespace espbench::test {
namespace {

// "STATUS keep|close BODY", or the error.
std::string get(const std::string& reply, std::size_t piece_size = 4096) {
    ScriptedStream stream(reply, piece_size);
    std::string body;
    const auto response =
        http::exchange(stream, {"host", "/"}, [&](Bytes piece) { body += text_of(piece); });
    if (!response) return error_of(response);
    EXPECT_EQ(response->body_size, body.size());
    return fmt::format("{} {} {}", response->status, response->keeps_connection ? "keep" : "close",
                       body);
}

TEST(Http, WritesItsRequestAndRefusesOneThatCouldSmuggleAHeader) {
    ScriptedStream stream("HTTP/1.1 204 No Content\r\n\r\n");
    const auto ignore = [](Bytes /*piece*/) {};
    must(http::exchange(stream, {"logger.example", "/data", bytes_of("21.5")}, ignore));
    EXPECT_THAT(stream.writes,
                ElementsAre("POST /data HTTP/1.1\r\nHost: logger.example\r\nContent-Type: "
                            "application/octet-stream\r\nContent-Length: 4\r\n\r\n",
                            "21.5"));
    EXPECT_THAT(error_of(http::exchange(stream, {"host\r\nX: y", "/"}, ignore)),
                HasSubstr("control character"));
}

TEST(Http, ReadsEveryKindOfBody) {
    EXPECT_EQ(get("HTTP/1.1 200 OK\r\ncontent-LENGTH:  2 \r\n\r\nhi"), "200 keep hi");
    EXPECT_EQ(get("HTTP/1.1 404\nConnection: TE, Close\nContent-Length: 0\n\n"), "404 close ");
    EXPECT_EQ(get("HTTP/1.1 200 OK\r\n\r\nto the end"), "200 close to the end");
    EXPECT_EQ(get("HTTP/1.1 103 Hints\r\nLink: x\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: "
                  "chunked\r\n\r\nA;x=y\r\n0123456789\r\n0\r\nT: 1\r\n\r\n"),
              "200 keep 0123456789");
    EXPECT_EQ(get("HTTP/1.1 200 OK\r\nSet-Cookie: " + std::string(5000, 'x') +
                  "\r\nContent-Length: 1\r\n\r\nx"),
              "200 keep x");
}

TEST(Http, ABadResponseGetsItsCause) {
    EXPECT_THAT(get("SSH-2.0\r\n"), HasSubstr("does not speak HTTP"));
    EXPECT_THAT(get("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhi"), HasSubstr("in mid-body"));
    EXPECT_THAT(get("HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\n"), HasSubstr("not a number"));
    EXPECT_THAT(get("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nhi\r\n"),
                HasSubstr("longer than its size"));
    std::string endless;
    for (int i = 0; i < 150; ++i) endless += "HTTP/1.1 100 Continue\r\n\r\n";
    EXPECT_THAT(get(endless), HasSubstr("more than 200 header lines"));
}

RC_GTEST_PROP(Http, ChunksAndPiecesOfAnySizeGiveTheSameBody,
              (const std::vector<std::string>& chunks)) {
    std::string reply = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    std::string body;
    for (const std::string& chunk : chunks) {
        if (!chunk.empty()) reply += fmt::format("{:x}\r\n{}\r\n", chunk.size(), chunk);
        body += chunk;
    }
    reply += "0\r\n\r\n";
    const auto piece_size = *rc::gen::inRange<std::size_t>(1, 100);
    RC_ASSERT(get(reply, piece_size) == "200 keep " + body);
    RC_ASSERT(!get(reply.substr(0, *rc::gen::inRange<std::size_t>(0, reply.size())), piece_size)
                   .starts_with("200"));
}

}  // namespace
}  // namespace espbench::test
