// Any bytes as a server's response, and then as the body of a sound one. The verdict and the body
// do not depend on how the bytes arrive, and a body survives being sent in chunks.
#include <optional>
#include <utility>

#include "core/text.hpp"
#include "fuzz/support/fuzz.hpp"
#include "protocols/http/client.hpp"
#include "support/scripted_stream.hpp"

namespace espbench::fuzz {
namespace {

using Page = std::optional<std::pair<http::Response, std::string>>;

Page get(std::string_view answer, std::size_t piece_size) {
    test::ScriptedStream server(std::string(answer), piece_size);
    std::string body;
    const auto response =
        http::exchange(server, {"host", "/"}, [&](Bytes piece) { body += text_of(piece); });
    if (!response) return std::nullopt;
    expect(response->status >= 200 && response->status <= 599);
    expect(response->body_size == body.size());
    return std::pair(*response, body);
}

std::string in_chunks(std::string_view body, std::size_t chunk_size) {
    std::string answer = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    for (std::size_t at = 0; at < body.size(); at += chunk_size) {
        const std::string_view chunk = body.substr(at, chunk_size);
        answer +=
            Text<300>(Hex{static_cast<std::uint32_t>(chunk.size()), 1}, "\r\n", chunk, "\r\n");
    }
    return answer + "0\r\n\r\n";
}

}  // namespace

void check(std::string_view input) {
    const std::size_t piece_size = take_choice(input) + 1U;
    expect(get(input, piece_size) == get(input, 4096));

    const std::string answer = in_chunks(input, piece_size);
    expect(get(answer, 4096).value().second == input);
    expect(!get(std::string_view(answer).substr(0, answer.size() * piece_size / 257), 4096));
}

}  // namespace espbench::fuzz
