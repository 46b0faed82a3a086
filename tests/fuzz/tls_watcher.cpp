// Any bytes as a server's side of a handshake. What the watcher reports does not depend on how
// they arrive, and a hello reads the same in a datagram as in a stream.
#include "fuzz/support/fuzz.hpp"
#include "protocols/tls/handshake_watcher.hpp"
#include "support/octets.hpp"

namespace espbench::fuzz {
namespace {

using test::joined;
using test::number;

tls::Negotiated watch(Bytes stream, std::size_t piece_size) {
    tls::HandshakeWatcher watcher;
    for (std::size_t at = 0; at < stream.size(); at += piece_size)
        watcher.feed(stream.subspan(at, std::min(piece_size, stream.size() - at)));
    return watcher.negotiated();
}

tls::Negotiated watch_datagram(Bytes datagram) {
    tls::HandshakeWatcher watcher;
    watcher.feed_datagram(datagram);
    return watcher.negotiated();
}

void check_as_hello(Bytes body) {
    const auto size = number(body.size(), 3);
    const auto record =
        joined({kHex<"160303">, number(4 + body.size(), 2), kHex<"02">, size, body});
    const auto datagram = joined({kHex<"16fefd0000000000000000">, number(12 + body.size(), 2),
                                  kHex<"02">, size, kHex<"0000000000">, size, body});
    expect(watch(record, 7) == watch_datagram(datagram));
}

}  // namespace

void check(std::string_view input) {
    const std::size_t piece_size = take_choice(input) + 1U;
    expect(watch(bytes_of(input), piece_size) == watch(bytes_of(input), input.size()));
    watch_datagram(bytes_of(input));
    constexpr std::size_t kBytesKeptOfAMessage = 320;
    check_as_hello(bytes_of(input.substr(0, kBytesKeptOfAMessage)));
}

}  // namespace espbench::fuzz
