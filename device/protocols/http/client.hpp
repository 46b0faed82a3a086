// An HTTP/1.1 client (RFC 9112) over any stream. It allocates nothing.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/bytes.hpp"
#include "core/function_ref.hpp"
#include "core/network.hpp"

namespace espbench::http {

// A GET if it has no body, and otherwise a POST.
struct Request {
    std::string_view host;
    std::string_view path;
    Bytes body{};
};

struct Response {
    unsigned status = 0;
    std::size_t body_size = 0;
    bool keeps_connection = true;

    bool operator==(const Response&) const = default;
};

// Receives the body piece by piece, with any chunking undone.
using BodySink = FunctionRef<void(Bytes piece)>;

// Sends the request and reads all of its response. A host or path that could end its line is
// refused.
Result<Response> exchange(Stream& stream, const Request& request, BodySink sink);

// Its first and last steps, for a body that is sent otherwise. `fields` are whole header lines.
Status send_head(Stream& stream, std::string_view method, const Request& request,
                 std::string_view fields);
Result<Response> read_response(Stream& stream, BodySink sink);

}  // namespace espbench::http
