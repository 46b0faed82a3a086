// It is built with the adapters, so that it is no part of an application's size.
#include "codecs/lwip/transport.hpp"

#include <cstring>

#include <lwip/ip4.h>
#include <lwip/timeouts.h>

namespace espbench::codecs::lwip {
namespace {

pbuf* buffer_of(Bytes data) {
    pbuf* buffer = pbuf_alloc(PBUF_RAW, static_cast<u16_t>(data.size()), PBUF_RAM);
    if (buffer != nullptr) std::memcpy(buffer->payload, data.data(), data.size());
    return buffer;
}

}  // namespace

bool UdpSocket::deliver(Bytes datagram, std::uint16_t port) {
    if (recv == nullptr) return true;
    pbuf* buffer = buffer_of(datagram);
    if (buffer == nullptr) return false;
    recv(recv_arg, this, buffer, &kPeerAddress, port);
    return true;
}

TcpSocket::TcpSocket() : tcp_pcb{} {
    local_ip = kOwnAddress;
    snd_buf = TCP_SND_BUF;
}

bool TcpSocket::deliver(Bytes segment) {
    if (recv == nullptr) return true;
    pbuf* buffer = buffer_of(segment);
    if (buffer == nullptr) return false;
    recv(callback_arg, this, buffer, ERR_OK);
    return true;
}

}  // namespace espbench::codecs::lwip

using espbench::codecs::lwip::TcpSocket;
using espbench::codecs::lwip::UdpSocket;

// What the applications call of the stack.
extern "C" {

udp_pcb* udp_new_ip_type(u8_t /*type*/) {
    return UdpSocket::offered;
}
err_t udp_bind(udp_pcb* /*pcb*/, const ip_addr_t* /*ipaddr*/, u16_t /*port*/) {
    return ERR_OK;
}
void udp_remove(udp_pcb* pcb) {
    pcb->recv = nullptr;
}

void udp_recv(udp_pcb* pcb, udp_recv_fn recv, void* recv_arg) {
    pcb->recv = recv;
    pcb->recv_arg = recv_arg;
}

// The applications send no chains of buffers.
err_t udp_sendto(udp_pcb* pcb, pbuf* p, const ip_addr_t* /*dst_ip*/, u16_t /*dst_port*/) {
    static_cast<UdpSocket*>(pcb)->output.append(p->payload, p->len);
    return ERR_OK;
}

tcp_pcb* tcp_new_ip_type(u8_t /*type*/) {
    return TcpSocket::offered;
}
err_t tcp_bind(tcp_pcb* /*pcb*/, const ip_addr_t* /*ipaddr*/, u16_t /*port*/) {
    return ERR_OK;
}
void tcp_arg(tcp_pcb* pcb, void* arg) {
    pcb->callback_arg = arg;
}
void tcp_recv(tcp_pcb* pcb, tcp_recv_fn recv) {
    pcb->recv = recv;
}
void tcp_sent(tcp_pcb* pcb, tcp_sent_fn sent) {
    pcb->sent = sent;
}
void tcp_err(tcp_pcb* /*pcb*/, tcp_err_fn /*err*/) {}
void tcp_poll(tcp_pcb* /*pcb*/, tcp_poll_fn /*poll*/, u8_t /*interval*/) {}
void tcp_recved(tcp_pcb* /*pcb*/, u16_t /*len*/) {}
err_t tcp_output(tcp_pcb* /*pcb*/) {
    return ERR_OK;
}
void tcp_abort(tcp_pcb* pcb) {
    tcp_close(pcb);
}

err_t tcp_connect(tcp_pcb* pcb, const ip_addr_t* /*ipaddr*/, u16_t /*port*/,
                  tcp_connected_fn connected) {
    pcb->connected = connected;
    return ERR_OK;
}

err_t tcp_write(tcp_pcb* pcb, const void* dataptr, u16_t len, u8_t /*apiflags*/) {
    static_cast<TcpSocket*>(pcb)->output.append(dataptr, len);
    return ERR_OK;
}

err_t tcp_close(tcp_pcb* pcb) {
    pcb->recv = nullptr;
    pcb->sent = nullptr;
    return ERR_OK;
}

void sys_timeout(u32_t /*msecs*/, sys_timeout_handler /*handler*/, void* /*arg*/) {}
void sys_untimeout(sys_timeout_handler /*handler*/, void* /*arg*/) {}

// For SNMP's traps, which have no destination.
netif* ip4_route(const ip4_addr_t* /*dest*/) {
    return nullptr;
}
}
