#include "lab/datagram_counter.hpp"

#include <algorithm>
#include <array>

#include <asio/redirect_error.hpp>
#include <asio/use_awaitable.hpp>

namespace espbench::lab {
namespace {

constexpr std::size_t kMostBursts = 1024;
constexpr std::size_t kLargestNumberedDatagram = 2048;

}  // namespace

Async<> DatagramCounter::collect(asio::ip::udp::socket socket) {
    socket.non_blocking(true);
    socket_ = &socket;
    for (std::array<std::uint8_t, kLargestNumberedDatagram> buffer{};;) {
        std::error_code error;
        // It only peeks, so that count() never misses a datagram that asio has taken and not yet
        // handed over.
        co_await socket.async_receive(asio::buffer(buffer), asio::socket_base::message_peek,
                                      asio::redirect_error(asio::use_awaitable, error));
        drain();
    }
}

DatagramCounter::Count DatagramCounter::count(std::uint32_t burst) {
    drain();
    const auto found = std::ranges::find(bursts_, burst, &Burst::name);
    if (found == bursts_.end()) return {};
    return {static_cast<std::int64_t>(found->intact.count()), found->damaged};
}

// Bounded, so that a sender which never pauses cannot keep the lab from its other clients.
void DatagramCounter::drain() {
    if (socket_ == nullptr) return;
    std::array<std::uint8_t, kLargestNumberedDatagram> buffer{};
    for (std::uint32_t i = 0; i < NumberedDatagram::kMostInABurst; ++i) {
        std::error_code error;
        const std::size_t size = socket_->receive(asio::buffer(buffer), 0, error);
        if (error) return;
        judge(Bytes(buffer).first(size));
    }
}

void DatagramCounter::judge(Bytes datagram) {
    const auto head = NumberedDatagram::head_of(datagram);
    if (!head) return;
    auto burst = std::ranges::find(bursts_, head->burst, &Burst::name);
    if (burst == bursts_.end()) {
        if (bursts_.size() == kMostBursts) bursts_.pop_back();
        bursts_.push_front({head->burst});
        burst = bursts_.begin();
    }
    if (head->is_intact(datagram)) {
        burst->intact.set(head->number);
    } else {
        ++burst->damaged;
    }
}

}  // namespace espbench::lab
