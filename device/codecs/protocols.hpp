// Application protocols, each on a transport in memory. A library may keep its state in static
// memory, so at most one end of each protocol is in use at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "codecs/library.hpp"
#include "core/bytes.hpp"
#include "core/owned.hpp"

namespace espbench::codecs {

template <class End, class... Arguments>
struct Protocol {
    Library library;
    Result<Owned<End>> (*open)(Arguments...);
};

// Of MQTT 3.1.1, once the broker has accepted it. Its messages have QoS 0.
class MqttClient : public Interface {
public:
    // After so many packets of one size, its ring buffer is back where it was.
    static constexpr std::uint32_t kPacketsOfCycle = 256;

    // Returns the size of the packet, which TCP then acknowledges.
    virtual Result<std::size_t> publish(const char* topic, Bytes payload, MutableBytes packet) = 0;
    // Writes the topic and then the payload, and returns their size. After an error the client is
    // of no further use.
    virtual Result<std::size_t> receive(Bytes packet, MutableBytes message) = 0;
};

inline constexpr Error kNotServed = failure(kDecoding, "the request was not served");

class DatagramServer : public Interface {
public:
    // Returns the size of the response, or kNotServed if it ignores or refuses the request.
    virtual Result<std::size_t> answer(Bytes request, MutableBytes response) = 0;
};

// Each client below is handed what its server is going to say. It writes its own side of the
// exchange, and returns the size of that.

using Ipv4Address = std::array<std::uint8_t, 4>;

// Its queries have the id 2b67.
class DnsResolver : public Interface {
public:
    // An address from the cache is an error.
    virtual Result<std::size_t> look_up(const char* name, MutableBytes query, Bytes response,
                                        Ipv4Address& address) = 0;
};

struct UnixTime {
    std::uint32_t seconds = 0;
    std::uint32_t microseconds = 0;

    bool operator==(const UnixTime&) const = default;
};

class SntpClient : public Interface {
public:
    virtual Result<std::size_t> ask(MutableBytes request, Bytes reply, UnixTime& time) = 0;
};

struct Mail {
    const char* from;
    const char* to;
    const char* subject;
    const char* body;
};

// Its address is 192.0.2.7.
class SmtpClient : public Interface {
public:
    // Connects. The server hangs up after the last of its replies.
    virtual Result<std::size_t> send(const Mail& mail, MutableBytes commands,
                                     std::span<const std::string_view> replies) = 0;
};

// What they are given must outlive them.
using Mqtt = Protocol<MqttClient>;
// Serves MIB-2's system group to the community "public". It is given its sysName.
using SnmpV2c = Protocol<DatagramServer, const char*>;
using Dns = Protocol<DnsResolver>;
using Sntp = Protocol<SntpClient>;
// It is given a user's name and password.
using Smtp = Protocol<SmtpClient, const char*, const char*>;
// Serves one resource. It is given its path, and its JSON.
using Coap = Protocol<DatagramServer, const char*, Bytes>;

extern "C" {
[[gnu::weak]] extern const Mqtt espbench_lwip_mqtt;
[[gnu::weak]] extern const SnmpV2c espbench_lwip_snmp;
[[gnu::weak]] extern const Dns espbench_lwip_dns;
[[gnu::weak]] extern const Sntp espbench_lwip_sntp;
[[gnu::weak]] extern const Smtp espbench_lwip_smtp;
[[gnu::weak]] extern const Coap espbench_libcoap_server;
}

}  // namespace espbench::codecs
