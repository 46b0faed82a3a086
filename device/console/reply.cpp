#include "console/reply.hpp"

#include <algorithm>

#include "core/port.hpp"

namespace espbench::console {
namespace {

// Longer than the tool waits for a line that has dropped.
constexpr std::uint64_t kPatienceMs = 30'000;

}  // namespace

void Reply::begin(std::uint16_t sequence) {
    sequence_ = sequence;
    page_start_ = 0;
    page_.truncate(0);
}

void Reply::write(std::string_view text) {
    while (sequence_ && !text.empty()) {
        if (page_.full()) turn_page();
        const std::size_t size_before = page_.size();
        page_.write(text);
        text.remove_prefix(page_.size() - size_before);
    }
}

void Reply::send_end(std::size_t first_part) {
    if (!sequence_) return;
    send_parts(first_part, Frame::Kind::last_part);
    port::console_flush();
}

void Reply::signal(Frame::Kind kind, std::uint16_t sequence, std::size_t index) {
    out_.print(
        encode({.kind = kind, .sequence = sequence, .index = static_cast<std::uint16_t>(index)}));
    port::console_flush();
}

void Reply::turn_page() {
    const std::size_t next_page = page_start_ + Frame::kPartsPerPage;
    std::optional<std::size_t> wanted = page_start_;
    for (; wanted && *wanted < next_page; wanted = await_wanted_part()) {
        if (*wanted < page_start_) continue;  // Asked before the last page had arrived.
        send_parts(*wanted, Frame::Kind::part);
        signal(Frame::Kind::more, sequence_.value_or(0), next_page);
    }
    if (!wanted) sequence_.reset();
    page_start_ = next_page;
    page_.truncate(0);
}

void Reply::send_parts(std::size_t first_part, Frame::Kind last_kind) {
    for (std::size_t part = std::max(first_part, page_start_);; ++part) {
        const std::size_t offset = (part - page_start_) * Frame::kMaxPayload;
        if (offset >= page_.size()) return;
        const std::string_view rest = page_.view().substr(offset);
        out_.print(
            encode({.kind = rest.size() <= Frame::kMaxPayload ? last_kind : Frame::Kind::part,
                    .sequence = sequence_.value_or(0),
                    .index = static_cast<std::uint16_t>(part),
                    .payload = rest.substr(0, Frame::kMaxPayload)}));
    }
}

// Nothing if the tool has gone. Another tool's request is dropped, and that tool then repeats it.
// The line editor is no use here, since the request that is being answered still lies in it.
std::optional<std::size_t> Reply::await_wanted_part() {
    const std::uint64_t deadline_ms = port::uptime_ms() + kPatienceMs;
    Text<Frame::kMaxLine> line;
    while (const auto byte = input_.next_before(deadline_ms)) {
        if (*byte != '\n' && *byte != '\r') {
            line.print(static_cast<char>(*byte));
            continue;
        }
        const auto frame = decode_frame(line);
        if (frame && frame->is_from_tool())
            return frame->sequence == sequence_ ? std::optional(frame->index) : std::nullopt;
        line.truncate(0);
    }
    return std::nullopt;
}

}  // namespace espbench::console
