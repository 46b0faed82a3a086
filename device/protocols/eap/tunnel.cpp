#include "protocols/eap/tunnel.hpp"

namespace espbench::eap {

Result<Bytes> Tunnel::receive() {
    for (;;) {
        const Bytes message = Bytes(buffer_).first(EB_TRY(tls_.read(buffer_)));
        EB_TRY(require(message.size() < buffer_.size(), "reading the tunnel",
                       "the server's message is too long"));
        if (has_success_indication_ || message.size() != 1 || message[0] != 0) return message;
        has_success_indication_ = true;
    }
}

Status Tunnel::await_success() {
    return require(EB_TRY(receive()).empty(), "awaiting success",
                   "the server sent data where it should have concluded");
}

}  // namespace espbench::eap
