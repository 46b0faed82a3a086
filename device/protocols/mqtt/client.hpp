// As much of an MQTT 3.1.1 client as a sensor needs. It allocates nothing. Section numbers are
// those of the OASIS standard.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "core/bytes.hpp"
#include "core/network.hpp"

namespace espbench::mqtt {

inline constexpr std::size_t kMaxPacketSize = 512;

enum class Qos : std::uint8_t { at_most_once, at_least_once };

struct Login {
    std::string_view user;
    Bytes password;
};

struct Message {
    std::string_view topic;
    Bytes payload;
    Qos qos = Qos::at_most_once;
    bool is_retained = false;
};

// Each call returns when the broker's answer, if one is due, has come. After an error the
// connection is of no further use.
class Client {
public:
    explicit Client(Stream& stream) : stream_(stream) {}

    // With a clean session, and no keep-alive.
    Status connect(std::string_view client_id, const Login& login);
    Status publish(const Message& message);
    // A broker answers in order, so this also waits for all that was published before.
    Status ping();
    // Subscribes, takes the topic's retained message and unsubscribes. The result lasts until the
    // next call, and is empty if there is no such message.
    Result<Bytes> fetch_retained(std::string_view topic);
    Status disconnect();

private:
    struct Packet {
        std::uint8_t header;
        Bytes body;
    };

    Status send(std::uint8_t header, std::initializer_list<Bytes> parts);
    Result<Packet> receive(MutableBytes room);
    Status expect(std::uint8_t header, Bytes body);
    std::array<std::uint8_t, 2> next_id();

    Stream& stream_;
    std::uint16_t last_id_ = 0;
    std::array<std::uint8_t, kMaxPacketSize> buffer_{};
};

}  // namespace espbench::mqtt
