// Any line, and any frame behind any noise. What is decoded is what stood on the line, a sound
// frame is found, and one with a damaged byte is never taken for another.
#include "core/frame.hpp"

#include "fuzz/support/fuzz.hpp"

namespace espbench::fuzz {
namespace {

std::string line_of(const Frame& frame) {
    std::string line(encode(frame).view());
    line.pop_back();
    return line;
}

}  // namespace

void check(std::string_view input) {
    if (const auto found = decode_frame(input)) {
        const std::string line = line_of(*found);
        expect(equals_ignoring_case(line, input.substr(input.size() - line.size())));
    }

    const std::uint8_t place = take_choice(input);
    const std::uint8_t damage = take_choice(input);
    const Frame frame{.kind = static_cast<Frame::Kind>(take_choice(input)),
                      .sequence = static_cast<std::uint16_t>(take_choice(input) * 257),
                      .index = static_cast<std::uint16_t>(take_choice(input) * 16),
                      .payload = take_until(input, '\n').substr(0, Frame::kMaxPayload)};
    const std::string noisy = std::string(input) + line_of(frame);
    expect(decode_frame(noisy) == frame);

    std::string damaged = line_of(frame);
    damaged[place % damaged.size()] = static_cast<char>(damage);
    expect(decode_frame(damaged).value_or(frame) == frame);
}

}  // namespace espbench::fuzz
