// wslay's event interface, which queues a copy of what is sent and gathers what is received.
#include <algorithm>
#include <cstring>

#include <wslay/wslay.h>

#include "codecs/output.hpp"
#include "codecs/web.hpp"

namespace espbench::codecs {
namespace {

class Wslay final : public WebSocket {
public:
    ~Wslay() override { wslay_event_context_free(context_); }

    Status set_up(bool is_server) {
        wslay_event_callbacks callbacks{};
        callbacks.recv_callback = read;
        callbacks.send_callback = write;
        callbacks.genmask_callback = give_mask;
        callbacks.on_msg_recv_callback = deliver;
        const auto init =
            is_server ? wslay_event_context_server_init : wslay_event_context_client_init;
        if (init(&context_, &callbacks, this) == 0) return {};
        context_ = nullptr;  // It has freed it.
        return out_of_memory("opening a WebSocket");
    }

    Result<std::size_t> send(Bytes message, MutableBytes frame) override {
        output_.start(frame);
        const wslay_event_msg queued{WSLAY_BINARY_FRAME, message.data(), message.size()};
        if (wslay_event_queue_msg(context_, &queued) != 0) return out_of_memory(kEncoding);
        const int status = wslay_event_send(context_);
        if (status != 0) return failure(kEncoding, "wslay failed", status);
        return output_.size();
    }

    Result<std::size_t> receive(Bytes frame, MutableBytes message) override {
        unread_ = frame;
        output_.start(message);
        const int status = wslay_event_recv(context_);
        if (status != 0 || output_.empty())
            return failure(kDecoding, "it is not a whole message", status);
        return output_.size();
    }

private:
    static Wslay& of(void* self) { return *static_cast<Wslay*>(self); }

    static ssize_t read(wslay_event_context_ptr context, std::uint8_t* data, std::size_t size,
                        int /*flags*/, void* self) {
        Bytes& unread = of(self).unread_;
        if (unread.empty()) {
            wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
            return -1;
        }
        size = std::min(size, unread.size());
        std::memcpy(data, unread.data(), size);
        unread = unread.subspan(size);
        return static_cast<ssize_t>(size);
    }

    static ssize_t write(wslay_event_context_ptr /*context*/, const std::uint8_t* data,
                         std::size_t size, int /*flags*/, void* self) {
        of(self).output_.append(data, size);
        return static_cast<ssize_t>(size);
    }

    static int give_mask(wslay_event_context_ptr /*context*/, std::uint8_t* mask,
                         std::size_t /*size*/, void* /*self*/) {
        std::ranges::copy(kWebSocketMask, mask);
        return 0;
    }

    static void deliver(wslay_event_context_ptr /*context*/,
                        const wslay_event_on_msg_recv_arg* message, void* self) {
        of(self).output_.append(message->msg, message->msg_length);
    }

    wslay_event_context_ptr context_ = nullptr;
    Bytes unread_;
    Output output_;
};

}  // namespace

extern "C" const Footprint espbench_wslay_websocket_footprint;
const WebSockets espbench_wslay_websocket{
    {"wslay " WSLAY_VERSION, &espbench_wslay_websocket_footprint},
    [](bool is_server) -> Result<Owned<WebSocket>> { return make_set_up<Wslay>(is_server); }};

}  // namespace espbench::codecs
