#include <http_parser.h>

#include "codecs/web.hpp"

namespace espbench::codecs {
namespace {

struct Progress {
    Request& request;
    bool is_complete = false;
};

Request& request_of(const http_parser* parser) {
    return static_cast<Progress*>(parser->data)->request;
}

// Returns what stops the parser if there is no room.
int append(auto& list, const auto& item) {
    if (list.full()) return 1;
    list.push_back(item);
    return 0;
}

// The message comes in one piece, and so does each of its parts.
constexpr http_parser_settings kCallbacks = [] {
    http_parser_settings callbacks{};
    callbacks.on_url = [](http_parser* parser, const char* at, std::size_t size) {
        request_of(parser).target = {at, size};
        return 0;
    };
    callbacks.on_header_field = [](http_parser* parser, const char* at, std::size_t size) {
        return append(request_of(parser).headers, Header{{at, size}, {}});
    };
    callbacks.on_header_value = [](http_parser* parser, const char* at, std::size_t size) {
        (request_of(parser).headers.end() - 1)->value = {at, size};
        return 0;
    };
    callbacks.on_body = [](http_parser* parser, const char* at, std::size_t size) {
        return append(request_of(parser).body, std::string_view(at, size));
    };
    callbacks.on_message_complete = [](http_parser* parser) {
        static_cast<Progress*>(parser->data)->is_complete = true;
        return 0;
    };
    return callbacks;
}();

Status parse(Bytes message, Request& request) {
    Progress progress{request};
    http_parser parser;
    parser.data = &progress;
    http_parser_init(&parser, HTTP_REQUEST);
    const std::size_t taken =
        http_parser_execute(&parser, &kCallbacks, text_of(message).data(), message.size());
    if (taken != message.size() || !progress.is_complete) {
        return failure(kDecoding, "it is not one whole request",
                       static_cast<std::int32_t>(parser.http_errno));
    }
    request.method = http_method_str(static_cast<http_method>(parser.method));
    return {};
}

}  // namespace

extern "C" const Footprint espbench_http_parser_requests_footprint;
const RequestParser espbench_http_parser_requests{
    {"http_parser " EB_VERSION(HTTP_PARSER_VERSION_MAJOR, HTTP_PARSER_VERSION_MINOR,
                               HTTP_PARSER_VERSION_PATCH),
     &espbench_http_parser_requests_footprint},
    parse};

}  // namespace espbench::codecs
