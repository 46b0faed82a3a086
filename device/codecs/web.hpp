// HTTP/1.1, HTTP/2's header compression and WebSocket.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "codecs/library.hpp"
#include "core/bytes.hpp"
#include "core/fixed_vector.hpp"
#include "core/function_ref.hpp"
#include "core/owned.hpp"

namespace espbench::codecs {

struct Header {
    std::string_view name;
    std::string_view value;

    bool operator==(const Header&) const = default;
};

// Its texts point into the message.
struct Request {
    std::string_view method;
    std::string_view target;
    FixedVector<Header, 8> headers;
    FixedVector<std::string_view, 4> body;  // A piece for each chunk.
};

struct RequestParser {
    Library library;
    // `message` is one whole request, and `request` is empty.
    Status (*parse)(Bytes message, Request& request);
};

// Each call is a new connection, with the header blocks of its first requests.
struct HeaderCompressor {
    Library library;
    // Shortens each of `blocks` to what it wrote there.
    Status (*encode)(std::span<const std::span<const Header>> lists,
                     std::span<MutableBytes> blocks);
    // A header is valid only while `take` has it.
    Status (*decode)(std::span<const Bytes> blocks, FunctionRef<void(const Header&)> take);
};

// One end of an open connection, which takes binary messages from a client to a server.
class WebSocket : public Interface {
public:
    // A client's. Returns the size of the frame, which has the mask of RFC 6455 §5.7's examples.
    virtual Result<std::size_t> send(Bytes message, MutableBytes frame) = 0;
    // A server's. Returns the size of the message. After an error it is of no further use.
    virtual Result<std::size_t> receive(Bytes frame, MutableBytes message) = 0;
};

inline constexpr auto kWebSocketMask = kHex<"37fa213d">;

struct WebSockets {
    Library library;
    Result<Owned<WebSocket>> (*open)(bool is_server);
};

extern "C" {
[[gnu::weak]] extern const RequestParser espbench_http_parser_requests;
[[gnu::weak]] extern const HeaderCompressor espbench_nghttp2_hpack;
[[gnu::weak]] extern const WebSockets espbench_wslay_websocket;
}

}  // namespace espbench::codecs
