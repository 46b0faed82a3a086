// It is built with the adapter, so that it is no part of the library's size.
#include "codecs/libcoap/transport.hpp"

#include <algorithm>
#include <cstring>

namespace {

using espbench::codecs::libcoap::Datagrams;

constexpr coap_address_t kClientAddress = espbench::codecs::libcoap::address_of(1);

Datagrams& datagrams_of(const coap_socket_t* sock) {
    return *static_cast<Datagrams*>(sock->endpoint->context->app);
}

}  // namespace

void espbench::codecs::libcoap::attach(Datagrams& datagrams, coap_context_t& context) {
    coap_set_app_data(&context, &datagrams);
    context.endpoint->sock.flags |= COAP_SOCKET_CAN_READ;
}

// What libcoap calls of coap_io.c, coap_time.c and coap_prng.c.
extern "C" {

coap_endpoint_t* coap_malloc_endpoint() {
    return static_cast<coap_endpoint_t*>(coap_malloc_type(COAP_ENDPOINT, sizeof(coap_endpoint_t)));
}

void coap_mfree_endpoint(coap_endpoint_t* ep) {
    coap_free_type(COAP_ENDPOINT, ep);
}

int coap_socket_bind_udp(coap_socket_t* /*sock*/, const coap_address_t* listen_addr,
                         coap_address_t* bound_addr) {
    *bound_addr = *listen_addr;
    return 1;
}

void coap_socket_close(coap_socket_t* sock) {
    sock->flags = COAP_SOCKET_EMPTY;
}

ssize_t coap_socket_recv(coap_socket_t* sock, coap_packet_t* packet) {
    const espbench::Bytes datagram = datagrams_of(sock).arriving;
    packet->addr_info.remote = kClientAddress;
    packet->ifindex = 0;
    packet->length = std::min(packet->length, datagram.size());
    std::memcpy(packet->payload, datagram.data(), packet->length);
    return static_cast<ssize_t>(packet->length);
}

ssize_t coap_socket_send(coap_socket_t* sock, const coap_session_t* /*session*/,
                         const std::uint8_t* data, std::size_t datalen) {
    datagrams_of(sock).leaving.append(data, datalen);
    return static_cast<ssize_t>(datalen);
}

void coap_packet_get_memmapped(coap_packet_t* packet, unsigned char** address,
                               std::size_t* length) {
    *address = packet->payload;
    *length = packet->length;
}

void coap_clock_init() {}
void coap_ticks(coap_tick_t* t) {
    *t = 0;
}
coap_time_t coap_ticks_to_rt(coap_tick_t /*t*/) {
    return 0;
}
std::uint64_t coap_ticks_to_rt_us(coap_tick_t /*t*/) {
    return 0;
}

void coap_prng_init(unsigned /*seed*/) {}

int coap_prng(void* buf, std::size_t len) {
    std::memset(buf, 0, len);
    return 1;
}
}
