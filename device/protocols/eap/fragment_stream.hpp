// The transport of a TLS method: a stream on one side, and EAP fragments on the other.
#pragma once

#include <cstddef>

#include "core/network.hpp"
#include "protocols/eap/conversation.hpp"

namespace espbench::eap {

inline constexpr std::size_t kMaxMessageSize = std::size_t{64} * 1024;

// EAP goes in turns. What is written waits until a read finds nothing left, and then leaves as one
// message; with nothing written, that message is an acknowledgement. Success ends the stream.
class FragmentStream final : public Stream {
public:
    explicit FragmentStream(Conversation& conversation) : conversation_(conversation) {}

    // Converses until the server starts the method.
    Status open();

    Result<std::size_t> read(MutableBytes buffer) override;
    Status write(Bytes data) override;

    // Sends what was written, and keeps the server's answer for read().
    Status take_turn();

    [[nodiscard]] bool has_output() const { return !output_.view().empty(); }
    [[nodiscard]] bool has_succeeded() const { return has_succeeded_; }

private:
    // Holds memory only while it holds bytes, so that a finished flight is not in the peak heap.
    class Queue {
    public:
        [[nodiscard]] Bytes view() const { return storage_.first(end_).subspan(begin_); }
        Status reserve(std::size_t more);
        Status append(Bytes data);
        void drop(std::size_t size);

    private:
        Buffer storage_;
        std::size_t begin_ = 0;
        std::size_t end_ = 0;
    };

    Result<std::optional<Bytes>> send_message();
    Status receive_message(Bytes first_request);

    Conversation& conversation_;
    Queue input_;
    Queue output_;
    bool has_succeeded_ = false;
};

}  // namespace espbench::eap
