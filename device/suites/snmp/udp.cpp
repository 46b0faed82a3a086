// The agent over UDP, polled by the lab's manager (core/snmp_order.hpp). A sample runs from the
// arrival of an order's first request to that of the manager's verdict on its last reply. With one
// request that is one round trip: the agent, both directions, and the manager's check.
#include <array>
#include <utility>

#include "core/bench.hpp"
#include "core/port.hpp"
#include "core/snmp_order.hpp"
#include "suites/lab/lab.hpp"
#include "suites/snmp/families.hpp"
#include "suites/snmp/subject.hpp"

namespace espbench::suites {
namespace {

constexpr const char* kPolling = "waiting for the lab's SNMP manager on UDP";
constexpr std::uint32_t kRepeatAfterMs = 500;

struct Load {
    std::string_view name;
    std::uint8_t requests;
    std::uint8_t window;
};

// Four requests under way hide the path's delay, and fit the six that lwIP queues by default.
constexpr auto kLoads = std::to_array<Load>({{"latency", 1, 1}, {"throughput", 100, 4}});

// An agent that is served by the measuring task, and its orders to the manager.
class PolledAgent {
public:
    Status set_up(Bench& bench, crypto::Provider& provider, bool is_secure) {
        probe_ = &bench.probe();
        manager_ = EB_TRY(Lab::find(bench)).endpoint(LabService::snmp);
        socket_ = EB_TRY(port::open_datagrams({EB_TRY(port::join_network()).address, 0}));
        order_.is_secure = is_secure ? 1 : 0;
        EB_TRY(port::entropy(order_.auth_key));
        EB_TRY(port::entropy(order_.priv_key));
        agent_ = EB_TRY(snmp_agent(provider, snmp_user(is_secure ? "SHA-256" : "", order_.auth_key,
                                                       is_secure ? "AES" : "", order_.priv_key)));
        started_ms_ = port::uptime_ms();
        // Discovery, which is not timed.
        EB_TRY(place({.name = {}, .requests = 0, .window = 1}));
        return serve();
    }

    // Returns when the first request has come.
    Status place(const Load& load) {
        ++order_.serial;
        order_.requests = load.requests;
        order_.window = load.window;
        verdict_.reset();
        EB_TRY(socket_->send(to_datagram(order_), manager_));
        return receive();
    }

    // Fails unless the manager has verified every reply of the order.
    Status serve() {
        std::size_t replies = 0;
        while (!verdict_) {
            const Bytes reply = EB_TRY(agent_->process(request_, port::uptime_ms() - started_ms_));
            if (!reply.empty()) {
                EB_TRY(socket_->send(reply, manager_));
                ++replies;
            }
            EB_TRY(receive());
        }
        EB_TRY(require(verdict_->rejected == 0, kChecking, "the manager has refused a reply"));
        return require(verdict_->verified == order_.requests && replies >= order_.requests,
                       kChecking, "the manager has not verified every reply");
    }

private:
    // Waits for a request, or for this order's verdict.
    Status receive() {
        for (std::uint32_t silent_ms = 0; silent_ms < network_timeout_ms();) {
            const auto received = socket_->receive(inbox_, kRepeatAfterMs);
            if (!received && received.error().kind == Error::Kind::timed_out) {
                silent_ms += kRepeatAfterMs;
                probe_->note("timeouts", ++timeouts_);
                EB_TRY(socket_->send(to_datagram(order_), manager_));
                continue;
            }
            request_ = MutableBytes(inbox_).first(EB_TRY(received).size);
            const auto verdict = from_datagram<SnmpVerdict>(request_);
            if (verdict && verdict->serial != order_.serial) continue;
            verdict_ = verdict;
            return {};
        }
        return timed_out(kPolling);
    }

    Probe* probe_ = nullptr;
    Endpoint manager_;
    Owned<DatagramSocket> socket_;
    Owned<snmp::Agent> agent_;
    std::uint64_t started_ms_ = 0;
    SnmpOrder order_;
    std::optional<SnmpVerdict> verdict_;
    unsigned timeouts_ = 0;
    snmp::Inbox inbox_{};
    MutableBytes request_;
};

Status measure_udp(Bench& bench, crypto::Provider& provider, bool is_secure, const Load& load) {
    const auto agent = EB_TRY(make_set_up<PolledAgent>(bench, provider, is_secure));
    bench.probe().note("window", load.window);
    return bench.measure({
        .before = [&] { return agent->place(load); },
        .operation = [&] { return agent->serve(); },
        .operations = load.requests,
    });
}

}  // namespace

void snmp_udp_cases(Catalog& catalog, crypto::Provider& provider) {
    catalog.set_needs(Needs::lab);
    for (const bool is_secure : {false, true}) {
        for (const Load& load : kLoads) {
            catalog.add(CaseId("snmp.udp.", is_secure ? "sha256.aes128." : "noauth.", load.name),
                        {.role = Role::request,
                         .protocol = "snmp",
                         .transport = "udp",
                         .algorithm = is_secure ? "sha256" : "noauth",
                         .mode = load.name},
                        Effort::heavy, [&](Bench& bench) {
                            return measure_udp(bench, provider, is_secure, load);
                        });
        }
    }
    catalog.set_needs(Needs::nothing);
}

}  // namespace espbench::suites
