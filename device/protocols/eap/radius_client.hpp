// The access point's part in 802.1X: it passes EAP to a RADIUS server, and receives the keys.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/network.hpp"
#include "protocols/eap/peer.hpp"
#include "protocols/eap/radius.hpp"

namespace espbench::eap {

// It holds 10 KiB of buffers, so make it with make_set_up().
class RadiusClient final : public Carrier {
public:
    // What these refer to must outlive the client.
    struct Options {
        Endpoint server;
        Bytes secret;
        std::string_view user_name;  // The peer's identity.
        std::uint32_t deadline_ms;   // For a whole authentication.
    };

    struct Traffic {
        unsigned round_trips = 0;
        unsigned retransmissions = 0;
        unsigned discarded = 0;  // Datagrams that were forged, malformed or duplicates.
    };

    // A request is sent again after each of these waits but the last.
    static constexpr std::array<std::uint32_t, 5> kWaitsMs{500, 1000, 2000, 2000, 2000};

    Status set_up(crypto::Provider& provider, DatagramSocket& socket, const Options& options);

    // Before each authentication.
    void begin();
    Result<Bytes> exchange(Bytes response) override;
    // Whether the Access-Accept gave the access point the same keys as the peer has derived.
    Status confirm(const Msk& msk);

    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

private:
    Result<std::optional<radius::Reply>> await_reply(std::uint32_t wait_ms);
    Result<Bytes> accept_reply(const radius::Reply& reply);

    DatagramSocket* socket_ = nullptr;
    Options options_{};
    radius::Signer signer_;
    radius::Request request_;
    std::optional<radius::Reply> accepted_;
    Traffic traffic_;
    std::uint64_t deadline_ms_ = 0;
    bool saw_bad_signature_ = false;

    std::array<std::uint8_t, 2 * kMtu> sent_{};
    std::array<std::uint8_t, radius::kMaxPacketSize> received_{};
    std::array<std::uint8_t, radius::kMaxPacketSize> eap_{};
};

}  // namespace espbench::eap
