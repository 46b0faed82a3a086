// Just enough HTTP/1.1 for the cases: GET /BYTES, and POST with a receipt (tool/lab/README.md).
#include <fmt/core.h>
#include <openssl/objects.h>

#include "core/frame.hpp"
#include "core/lab_ports.hpp"
#include "core/pattern.hpp"
#include "core/text.hpp"
#include "lab/services.hpp"

namespace espbench::lab {
namespace {

constexpr std::size_t kLargestBody = 1U << 20U;

struct Request {
    std::string method;
    std::string path;
    std::optional<std::size_t> body_size = 0;  // Empty if the lab cannot take such a body.
    bool closes = false;
};

Request parse_request(std::string_view head) {
    std::string_view start = take_until(head, '\n');
    Request request;
    request.method = take_until(start, ' ');
    request.path = take_until(start, ' ');
    request.closes = !start.starts_with("HTTP/1.1");
    while (!head.empty()) {
        std::string_view value = take_until(head, '\n');
        const std::string_view name = take_until(value, ':');
        value = trim(value);
        if (equals_ignoring_case(name, "connection"))
            request.closes = equals_ignoring_case(value, "close");
        if (equals_ignoring_case(name, "content-length") && request.body_size)
            request.body_size = parse_number<std::size_t>(value);
        if (equals_ignoring_case(name, "transfer-encoding")) request.body_size.reset();
    }
    if (request.body_size > kLargestBody) request.body_size.reset();
    return request;
}

std::string page(std::size_t size) {
    static constexpr auto kBlock = make_pattern<kLabPageBlock>(Pattern::message);
    std::string body;
    while (body.size() < size) body += text_of(kBlock).substr(0, size - body.size());
    return body;
}

// Lets any client prove what it sent, and on what kind of connection.
std::string receipt(Connection& connection, std::string_view body, int request_number) {
    std::string text = fmt::format("{} {}", crc32(body), request_number);
    SSL* tls = connection.tls();
    if (tls == nullptr) return text;
    const bool is_resumed = SSL_session_reused(tls) != 0;
    const bool has_group = !is_resumed || SSL_version(tls) == TLS1_3_VERSION;
    const char* group =
        has_group ? SSL_group_to_name(tls, static_cast<int>(SSL_get_negotiated_group(tls)))
                  : nullptr;
    return fmt::format("{} {} {} {} {}", text, is_resumed ? "resumed" : "full",
                       SSL_get_version(tls), SSL_CIPHER_standard_name(SSL_get_current_cipher(tls)),
                       group != nullptr ? group : "none");
}

std::string response(std::string_view status, std::string_view body, bool closes) {
    return fmt::format(
        "HTTP/1.1 {}\r\nContent-Type: application/octet-stream\r\nContent-Length: {}\r\n{}\r\n{}",
        status, body.size(), closes ? "Connection: close\r\n" : "", body);
}

std::string answer(Connection& connection, const Request& request, std::string_view body,
                   int request_number) {
    if (!request.body_size) return response("413 Content Too Large", "", true);
    if (request.method == "POST")
        return response("200 OK", receipt(connection, body, request_number), request.closes);
    if (request.method != "GET" || !request.path.starts_with('/'))
        return response("501 Not Implemented", "", request.closes);
    const auto size =
        request.path == "/" ? kLabPageBlock : parse_number<std::size_t>(request.path.substr(1));
    if (!size || *size > kLargestBody) return response("404 Not Found", "", request.closes);
    return response("200 OK", page(*size), request.closes);
}

}  // namespace

Async<> serve_http(Connection& connection) {
    for (int request_number = 1;; ++request_number) {
        const std::string head = co_await connection.read_until("\r\n\r\n");
        const Request request = parse_request(head);
        const std::string body = co_await connection.read_exactly(request.body_size.value_or(0));
        const std::string reply = answer(connection, request, body, request_number);
        co_await connection.write(reply);
        if (request.closes || !request.body_size) co_return;
    }
}

}  // namespace espbench::lab
