#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "core/network.hpp"
#include "core/text.hpp"

namespace espbench {

// Lines and counted bytes from a stream. What it returns is valid until its next call.
template <std::size_t Capacity>
class StreamReader {
public:
    explicit StreamReader(Stream& stream) : stream_(stream) {}

    // Up to `limit` bytes; none once the peer has closed.
    Result<Bytes> read(std::size_t limit) {
        if (unread_.empty()) unread_ = Bytes(buffer_).first(EB_TRY(stream_.read(buffer_)));
        const Bytes piece = unread_.first(std::min(limit, unread_.size()));
        unread_ = unread_.subspan(piece.size());
        return piece;
    }

    // A line without its LF or CRLF. Of a line longer than `line` holds, the start is kept.
    template <std::size_t Length>
    Status read_line(Text<Length>& line) {
        line.truncate(0);
        for (bool is_cut = false;;) {
            const std::string_view piece = text_of(EB_TRY(read(Capacity)));
            EB_TRY(require(!piece.empty(), "reading", "the peer closed the connection"));
            const std::size_t end = piece.find('\n');
            is_cut = is_cut || line.size() + std::min(end, piece.size()) > Length;
            line.write(piece.substr(0, end));
            if (end == std::string_view::npos) continue;
            unread_ = bytes_of(piece.substr(end + 1));
            if (!is_cut && line.view().ends_with('\r')) line.truncate(line.size() - 1);
            return {};
        }
    }

private:
    Stream& stream_;
    std::array<std::uint8_t, Capacity> buffer_{};
    Bytes unread_;
};

}  // namespace espbench
