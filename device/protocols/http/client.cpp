#include "protocols/http/client.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "core/stream_reader.hpp"
#include "core/text.hpp"

namespace espbench::http {
namespace {

constexpr const char* kSending = "sending the HTTP request";
constexpr const char* kReading = "reading the HTTP response";
constexpr std::size_t kUntilClosed = std::numeric_limits<std::size_t>::max();
constexpr int kMostLines = 200;

bool lists(std::string_view value, std::string_view token) {
    while (!value.empty()) {
        if (equals_ignoring_case(trim(take_until(value, ',')), token)) return true;
    }
    return false;
}

class ResponseReader {
public:
    ResponseReader(Stream& stream, BodySink sink) : reader_(stream), sink_(sink) {}

    Result<Response> read() {
        // Interim responses, such as "103 Early Hints", come before the real one.
        while (response_.status < 200) EB_TRY(read_head());
        if (response_.status == 204 || response_.status == 304) return response_;
        if (is_chunked_) {
            EB_TRY(read_chunks());
        } else {
            response_.keeps_connection = response_.keeps_connection && length_.has_value();
            EB_TRY(read_body(length_.value_or(kUntilClosed)));
        }
        return response_;
    }

private:
    Status read_head() {
        EB_TRY(read_header_line());
        std::string_view words = line_;
        const std::string_view version = take_until(words, ' ');
        response_.status = parse_number<unsigned>(take_until(words, ' ')).value_or(0);
        EB_TRY(require(
            version.starts_with("HTTP/1.") && response_.status >= 100 && response_.status <= 599,
            kReading, "the peer does not speak HTTP/1.1"));
        response_.keeps_connection = version != "HTTP/1.0";
        for (;;) {
            EB_TRY(read_header_line());
            if (line_.empty()) return {};
            EB_TRY(note_header());
        }
    }

    Status note_header() {
        std::string_view value = line_;
        const std::string_view name = take_until(value, ':');
        if (equals_ignoring_case(name, "transfer-encoding")) is_chunked_ = lists(value, "chunked");
        if (equals_ignoring_case(name, "connection") && lists(value, "close"))
            response_.keeps_connection = false;
        if (!equals_ignoring_case(name, "content-length")) return {};
        length_ = parse_number<std::uint32_t>(trim(value));
        return require(length_.has_value(), kReading, "its Content-Length is not a number");
    }

    Status read_chunks() {
        for (;;) {
            EB_TRY(reader_.read_line(line_));
            std::string_view rest = line_;
            const auto size = parse_number<std::size_t>(trim(take_until(rest, ';')), 16);
            if (!size || *size == kUntilClosed) return failure(kReading, "a chunk has no size");
            if (*size == 0) break;
            EB_TRY(read_body(*size));
            EB_TRY(reader_.read_line(line_));
            EB_TRY(require(line_.empty(), kReading, "a chunk is longer than its size"));
        }
        while (!line_.empty()) EB_TRY(read_header_line());  // Trailers.
        return {};
    }

    Status read_body(std::size_t size) {
        for (std::size_t remaining = size; remaining > 0;) {
            const Bytes piece = EB_TRY(reader_.read(remaining));
            if (piece.empty())
                return require(size == kUntilClosed, kReading,
                               "the peer closed the connection in mid-body");
            sink_(piece);
            response_.body_size += piece.size();
            remaining -= piece.size();
        }
        return {};
    }

    Status read_header_line() {
        EB_TRY(
            require(++header_lines_ <= kMostLines, kReading, "it has more than 200 header lines"));
        return reader_.read_line(line_);
    }

    StreamReader<1460> reader_;  // One TCP segment.
    BodySink sink_;
    Text<127> line_;  // The headers that matter here are short.
    Response response_;
    std::optional<std::size_t> length_;
    bool is_chunked_ = false;
    int header_lines_ = 0;
};

}  // namespace

Status send_head(Stream& stream, std::string_view method, const Request& request,
                 std::string_view fields) {
    EB_TRY(require(is_word(request.host) && is_word(request.path), kSending,
                   "the host or path has a space or a control character"));
    const Text<700> head(method, ' ', request.path, " HTTP/1.1\r\nHost: ", request.host, "\r\n",
                         fields, "\r\n");
    EB_TRY(require(!head.full(), kSending, "the host and path are too long"));
    return stream.write(bytes_of(head));
}

Result<Response> read_response(Stream& stream, BodySink sink) {
    return ResponseReader(stream, sink).read();
}

Result<Response> exchange(Stream& stream, const Request& request, BodySink sink) {
    if (request.body.empty()) {
        EB_TRY(send_head(stream, "GET", request, ""));
    } else {
        EB_TRY(send_head(stream, "POST", request,
                         Text<80>("Content-Type: application/octet-stream\r\nContent-Length: ",
                                  request.body.size(), "\r\n")));
        EB_TRY(stream.write(request.body));
    }
    return read_response(stream, sink);
}

}  // namespace espbench::http
