#include "protocols/http/chunked.hpp"

#include <algorithm>

namespace espbench::http {

Status ChunkedPost::begin(std::string_view host, std::string_view path) {
    return send_head(stream_, "POST", {host, path},
                     "Content-Type: application/octet-stream\r\nTransfer-Encoding: chunked\r\n");
}

Status ChunkedPost::send() {
    const Bytes line_end = bytes_of("\r\n");
    std::size_t start = kHeadRoom - line_end.size();
    std::ranges::copy(line_end, &buffer_[start]);
    for (std::size_t size = data().size(); size != 0; size /= 16)
        buffer_[--start] = bytes_of("0123456789abcdef")[size % 16];
    std::ranges::copy(line_end, buffer_.last(kTailRoom).begin());
    return stream_.write(buffer_.subspan(start));
}

Result<Response> ChunkedPost::finish(BodySink sink) {
    EB_TRY(stream_.write(bytes_of("0\r\n\r\n")));
    return read_response(stream_, sink);
}

}  // namespace espbench::http
