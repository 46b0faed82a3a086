// Just enough HTTP/1.1 for the cases: pages, images, and POST with a receipt (tool/lab/README.md).
#include <array>
#include <vector>

#include <fmt/core.h>
#include <openssl/objects.h>
#include <openssl/sha.h>

#include "core/endless_pattern.hpp"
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
    bool is_chunked = false;
    bool closes = false;
};

struct Body {
    std::string bytes;
    std::size_t chunks = 0;
    const char* refusal = nullptr;  // A status. Where the next request starts is then unknown.
};

constexpr const char* kTooLarge = "413 Content Too Large";
constexpr const char* kMalformed = "400 Bad Request";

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
        if (!equals_ignoring_case(name, "transfer-encoding")) continue;
        request.is_chunked = equals_ignoring_case(value, "chunked");
        if (!request.is_chunked) request.body_size.reset();
    }
    if (request.body_size > kLargestBody) request.body_size.reset();
    return request;
}

// RFC 9112 §7.1.
Async<Body> read_chunks(Connection& connection) {
    Body body;
    for (;; ++body.chunks) {
        const std::string line = co_await connection.read_until("\r\n");
        std::string_view rest = line;
        const auto size = parse_number<std::size_t>(trim(take_until(rest, ';')), 16);
        if (!size || *size > kLargestBody - body.bytes.size()) {
            body.refusal = size ? kTooLarge : kMalformed;
            co_return body;
        }
        if (*size == 0) break;
        const std::string chunk = co_await connection.read_exactly(*size + 2);
        if (!chunk.ends_with("\r\n")) {
            body.refusal = kMalformed;
            co_return body;
        }
        body.bytes.append(chunk, 0, *size);
    }
    for (;;) {
        const std::string trailer = co_await connection.read_until("\r\n");
        if (trailer.empty()) co_return body;
    }
}

Async<Body> read_body(Connection& connection, const Request& request) {
    Body body;
    if (!request.body_size) {
        body.refusal = kTooLarge;
    } else if (request.is_chunked) {
        body = co_await read_chunks(connection);
    } else {
        body.bytes = co_await connection.read_exactly(*request.body_size);
    }
    co_return body;
}

// POSITION/SIZE of the endless pattern.
std::optional<std::string> image(std::string_view place) {
    const auto position = parse_number<std::uint32_t>(take_until(place, '/'));
    const auto size = parse_number<std::size_t>(place);
    if (!position || !size || *size > kLargestBody) return std::nullopt;
    std::vector<std::uint8_t> bytes(*size);
    EndlessPattern(*position).fill(bytes);
    return std::string(text_of(bytes));
}

std::string sha256(std::string_view data) {
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
    SHA256(bytes_of(data).data(), data.size(), digest.data());
    return std::string(text_of(digest));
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

bool take_prefix(std::string_view& path, std::string_view prefix) {
    if (!path.starts_with(prefix)) return false;
    path.remove_prefix(prefix.size());
    return true;
}

// Nothing if there is no such path.
std::optional<std::string> get(std::string_view path) {
    if (take_prefix(path, "/image/")) return image(path);
    if (take_prefix(path, "/sha256/")) {
        const auto whole = image(path);
        return whole ? std::optional(sha256(*whole)) : std::nullopt;
    }
    const auto size = path == "/" ? kLabPageBlock : parse_number<std::size_t>(path.substr(1));
    return size && *size <= kLargestBody ? std::optional(page(*size)) : std::nullopt;
}

std::optional<std::string> post(Connection& connection, std::string_view path, const Body& body,
                                int request_number) {
    if (!take_prefix(path, "/pattern/")) return receipt(connection, body.bytes, request_number);
    const auto position = parse_number<std::uint32_t>(path);
    if (!position) return std::nullopt;
    return fmt::format("{} {} {}", EndlessPattern(*position).match(bytes_of(body.bytes)),
                       body.bytes.size(), body.chunks);
}

std::string answer(Connection& connection, const Request& request, const Body& body,
                   int request_number) {
    if (body.refusal != nullptr) return response(body.refusal, "", true);
    const bool is_post = request.method == "POST";
    if (!is_post && (request.method != "GET" || !request.path.starts_with('/')))
        return response("501 Not Implemented", "", request.closes);
    const auto content =
        is_post ? post(connection, request.path, body, request_number) : get(request.path);
    if (!content) return response("404 Not Found", "", request.closes);
    return response("200 OK", *content, request.closes);
}

}  // namespace

Async<> serve_http(Connection& connection) {
    for (int request_number = 1;; ++request_number) {
        const std::string head = co_await connection.read_until("\r\n\r\n");
        const Request request = parse_request(head);
        const Body body = co_await read_body(connection, request);
        const std::string reply = answer(connection, request, body, request_number);
        co_await connection.write(reply);
        if (request.closes || body.refusal != nullptr) co_return;
    }
}

}  // namespace espbench::lab
