// A POST whose body goes out as it is made, in HTTP/1.1's chunks (RFC 9112 §7.1).
#pragma once

#include <cstddef>

#include "protocols/http/client.hpp"

namespace espbench::http {

class ChunkedPost {
    static constexpr std::size_t kHeadRoom = 10;  // Eight digits and a line end.
    static constexpr std::size_t kTailRoom = 2;

public:
    // How much larger than its data a chunk's buffer is.
    static constexpr std::size_t kFraming = kHeadRoom + kTailRoom;

    // `buffer` is larger than kFraming. A chunk is framed in it, so that it takes one write.
    ChunkedPost(Stream& stream, MutableBytes buffer) : stream_(stream), buffer_(buffer) {}

    Status begin(std::string_view host, std::string_view path);
    // The caller fills all of it before each send().
    [[nodiscard]] MutableBytes data() const {
        return buffer_.subspan(kHeadRoom, buffer_.size() - kFraming);
    }
    Status send();
    // Ends the body, and reads all of the response.
    Result<Response> finish(BodySink sink);

private:
    Stream& stream_;
    MutableBytes buffer_;
};

}  // namespace espbench::http
