// An agent, and a manager on OpenSSL that can say anything to it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/default_provider.hpp"
#include "lab/snmp_codec.hpp"
#include "protocols/snmp/agent.hpp"
#include "support/expect.hpp"

namespace espbench::test {

using lab::snmp::Data;
using Arcs = std::vector<std::uint32_t>;
using Wire = lab::snmp::Message;

inline const Arcs sys_descr{1, 3, 6, 1, 2, 1, 1, 1, 0};

constexpr std::uint8_t byte_of(snmp::ber::Tag tag) {
    return static_cast<std::uint8_t>(tag);
}

// Its users are called after what they have: "none", "auth" (SHA-256), "aes" and "des".
class AgentUnderTest {
public:
    static constexpr std::int32_t kBoots = 3;
    static constexpr std::int32_t kTime = 1000;

    explicit AgentUnderTest(std::int32_t boots = kBoots) {
        snmp::Engine engine{.id = snmp::Octets<snmp::kMaxEngineIdSize>(engine_id), .boots = boots};
        for (const std::string name : {"none", "auth", "aes", "des"}) {
            const lab::snmp::Keys keys = keys_of(name);
            engine.users.push_back({snmp::find_auth_protocol(keys.digest),
                                    snmp::find_priv_protocol(name),
                                    snmp::Octets<snmp::kMaxNameSize>(bytes_of(name)),
                                    snmp::Key(keys.auth), snmp::Octets<32>(keys.priv)});
        }
        agent =
            must(snmp::Agent::make(default_provider(), {engine, {.description = description}, 0}));
    }

    static lab::snmp::Keys keys_of(const std::string& user) {
        if (user == "none") return {};
        return {"SHA-256", Data(32, 0xa5), user == "des", Data(user == "auth" ? 0 : 16, 0x3c)};
    }

    // A Get of sysDescr.0 that is in order.
    [[nodiscard]] Wire request(const std::string& user = "aes") const {
        const std::uint8_t level = keys_of(user).flags();
        return {.id = 77,
                .flags = static_cast<std::uint8_t>(level | lab::snmp::kReportableFlag),
                .engine_id = engine_id,
                .boots = agent->engine().boots,
                .time = kTime,
                .user = user,
                .salt = Data((level & lab::snmp::kPrivFlag) != 0 ? 8 : 0, 9),
                .context_engine_id = engine_id,
                .request_id = -5,
                .bindings = {{sys_descr}}};
    }

    [[nodiscard]] Data send(Data datagram) const {
        const Bytes reply = must(agent->process(datagram, std::uint64_t{kTime} * 1000 + 999));
        return {reply.begin(), reply.end()};
    }

    [[nodiscard]] Data send(const Wire& message) const {
        return send(encode(message, keys_of(message.user)));
    }

    // Throws unless there is a genuine reply.
    [[nodiscard]] Wire ask(const Wire& message) const {
        return decode(send(message), keys_of(message.user)).value();
    }

    // The counters that have moved, that of packets apart, each as often as it has.
    [[nodiscard]] std::vector<snmp::Counter> faults() const {
        using snmp::Counter;
        std::vector<Counter> moved;
        for (std::uint8_t i = 1; Counter{i} <= Counter::decryption_errors; ++i) {
            moved.insert(moved.end(), agent->counters()[Counter{i}], Counter{i});
        }
        return moved;
    }

    const Data engine_id{0x80, 0, 0, 0, 5, 1, 2, 3};
    const std::string description = std::string(100, 'd');
    Owned<snmp::Agent> agent;
};

}  // namespace espbench::test
