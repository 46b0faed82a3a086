#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "console/input.hpp"
#include "core/frame.hpp"
#include "core/text.hpp"

namespace espbench::console {

// A reply of any length, which takes no heap. It holds one page, to send again what was lost.
// Writing past the page sends it, and waits until the tool asks for the next.
class Reply final : public Writer {
public:
    Reply(Input& input, Writer& out) : input_(input), out_(out) {}

    void begin(std::uint16_t sequence);
    void write(std::string_view text) override;
    // Sends the last page, from `first_part` of the whole reply on.
    void send_end(std::size_t first_part);

    // Of the request that it answers. Empty before the first, and once the tool has gone.
    [[nodiscard]] std::optional<std::uint16_t> sequence() const { return sequence_; }

    // A frame with no payload.
    void signal(Frame::Kind kind, std::uint16_t sequence, std::size_t index = 0);

private:
    void turn_page();
    void send_parts(std::size_t first_part, Frame::Kind last_kind);
    std::optional<std::size_t> await_wanted_part();

    Input& input_;
    Writer& out_;
    std::optional<std::uint16_t> sequence_;
    std::size_t page_start_ = 0;  // The index of the page's first part.
    Text<Frame::kPartsPerPage * Frame::kMaxPayload> page_;
};

}  // namespace espbench::console
