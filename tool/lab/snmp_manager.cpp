#include "lab/snmp_manager.hpp"

#include <algorithm>

namespace espbench::lab::snmp {
namespace {

// No device says goodbye, so the session that has been silent longest makes room.
constexpr std::size_t kMaxSessions = 64;

Keys keys_of(const SnmpOrder& order) {
    if (order.is_secure == 0) return {};
    return {.digest = "SHA256",
            .auth = {order.auth_key.begin(), order.auth_key.end()},
            .priv = {order.priv_key.begin(), order.priv_key.end()}};
}

}  // namespace

std::vector<Data> Manager::receive(Bytes datagram, const std::string& sender) {
    const auto known = std::ranges::find(sessions_, sender, &Session::sender);
    const bool is_known = known != sessions_.end();
    if (is_known) sessions_.splice(sessions_.begin(), sessions_, known);

    const auto order = from_datagram<SnmpOrder>(datagram);
    if (!order) return is_known ? known->take_reply(datagram) : std::vector<Data>{};
    if (order->window == 0 || order->window > SnmpOrder::kMaxWindow) return {};
    // Another case may come from the same port, but never with the same key.
    if (is_known && known->order.auth_key == order->auth_key) return known->take_order(*order);

    if (is_known) sessions_.pop_front();
    if (sessions_.size() == kMaxSessions) sessions_.pop_back();
    sessions_.push_front({sender, *order, {.serial = order->serial}});
    return {Poller::probe()};
}

std::vector<Data> Manager::Session::take_order(const SnmpOrder& latest) {
    if (!poller) return {Poller::probe()};
    if (latest.serial == order.serial) return is_finished() ? advance() : poller->repeat();
    if (latest.serial != static_cast<std::uint8_t>(order.serial + 1)) return {};  // It came late.
    order = latest;
    verdict = {.serial = order.serial};
    poller->abandon();
    return advance();
}

std::vector<Data> Manager::Session::take_reply(Bytes reply) {
    if (!poller) {
        const auto report = Poller::discovery(reply);
        if (!report) return {};
        poller.emplace(*report, std::string(kSnmpUser), keys_of(order),
                       std::string(kSnmpDescription));
        return advance();
    }
    if (is_finished()) return {};
    switch (poller->judge(reply)) {
        case Poller::Judgement::verified: ++verdict.verified; break;
        case Poller::Judgement::rejected: ++verdict.rejected; break;
        case Poller::Judgement::stale: return {};
    }
    return advance();
}

std::vector<Data> Manager::Session::advance() {
    std::vector<Data> datagrams;
    if (is_finished()) {
        const auto bytes = to_datagram(verdict);
        datagrams.emplace_back(bytes.begin(), bytes.end());
        return datagrams;
    }
    while (poller->open() < order.window && verdict.verified + poller->open() < order.requests) {
        datagrams.push_back(poller->request());
    }
    return datagrams;
}

bool Manager::Session::is_finished() const {
    return verdict.rejected != 0 || verdict.verified == order.requests;
}

}  // namespace espbench::lab::snmp
