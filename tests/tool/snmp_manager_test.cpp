// The lab's manager counts a reply only if it is right, and only once.
#include "lab/snmp_manager.hpp"

#include <functional>

#include "support/property.hpp"

namespace espbench::test {
namespace {

using namespace lab::snmp;
using testing::IsEmpty;
using testing::SizeIs;

// A device whose agent is scripted.
class Exchange {
public:
    Exchange(std::uint8_t requests, std::uint8_t window)
        : order{.requests = requests, .window = window, .is_secure = 1} {
        const Message probe = decode(send(to_datagram(order)).at(0), {}).value();
        first = send(encode({.id = probe.id, .engine_id = Data(5, 1), .type = kReportTag}, {}));
    }

    std::vector<Data> send(Bytes datagram) { return manager.receive(datagram, "device"); }

    [[nodiscard]] Message answer(const Data& request) const {
        Message message = decode(request, keys).value();
        message.flags = keys.flags();
        message.type = kResponseTag;
        message.bindings.at(0).tag = kOctetsTag;
        message.bindings.at(0).value.assign(kSnmpDescription.begin(), kSnmpDescription.end());
        return message;
    }
    std::vector<Data> reply_to(const Data& request) { return send(encode(answer(request), keys)); }

    Manager manager;
    SnmpOrder order;
    Keys keys{"SHA256", Data(32), false, Data(16)};
    std::vector<Data> first;
};

// How many were verified, and how many rejected.
std::pair<int, int> verdict_in(const std::vector<Data>& datagrams) {
    const auto verdict = from_datagram<SnmpVerdict>(datagrams.at(0)).value();
    return {verdict.verified, verdict.rejected};
}

TEST(SnmpManager, KeepsItsWindowFullAndCountsNoReplyTwice) {
    Exchange exchange(3, 2);
    ASSERT_THAT(exchange.first, SizeIs(2));
    const std::vector<Data> third = exchange.reply_to(exchange.first[1]);
    ASSERT_THAT(third, SizeIs(1));
    EXPECT_THAT(exchange.reply_to(exchange.first[1]), IsEmpty());
    EXPECT_THAT(exchange.reply_to(third[0]), IsEmpty());
    EXPECT_THAT(exchange.reply_to(third[0]), IsEmpty());
    EXPECT_EQ(verdict_in(exchange.reply_to(exchange.first[0])), std::pair(3, 0));
}

TEST(SnmpManager, RepeatsWhatWasLostAndIgnoresALateOrder) {
    Exchange exchange(1, 1);
    const auto old_order = to_datagram(exchange.order);
    EXPECT_EQ(verdict_in(exchange.reply_to(exchange.send(old_order).at(0))), std::pair(1, 0));
    EXPECT_EQ(verdict_in(exchange.send(old_order)), std::pair(1, 0));

    ++exchange.order.serial;
    const Data request = exchange.send(to_datagram(exchange.order)).at(0);
    EXPECT_THAT(exchange.send(old_order), IsEmpty());
    EXPECT_THAT(exchange.reply_to(exchange.first[0]), IsEmpty());
    EXPECT_EQ(verdict_in(exchange.reply_to(request)), std::pair(1, 0));
}

TEST(SnmpManager, RejectsEachWrongReply) {
    for (const auto& spoil : std::initializer_list<std::function<void(Message&, Keys&)>>{
             [](Message&, Keys& keys) { keys.auth[0] = 1; },
             [](Message&, Keys& keys) { keys.priv[0] = 1; },
             [](Message& reply, Keys&) { reply.flags = kAuthFlag; },
             [](Message& reply, Keys&) { reply.flags = 0; },
             [](Message& reply, Keys&) { reply.type = kReportTag; },
             [](Message& reply, Keys&) { ++reply.request_id; },
             [](Message& reply, Keys&) { reply.error_status = 5; },
             [](Message& reply, Keys&) { reply.bindings[0].value.pop_back(); }}) {
        Exchange exchange(2, 1);
        Message reply = exchange.answer(exchange.first.at(0));
        Keys keys = exchange.keys;
        spoil(reply, keys);
        EXPECT_EQ(verdict_in(exchange.send(encode(reply, keys))), std::pair(0, 1));
    }
}

TEST(SnmpManager, SendsNothingForAnOrderWithABadWindowOrToAStranger) {
    Exchange exchange(1, 1);
    EXPECT_THAT(exchange.manager.receive(to_datagram(SnmpOrder{.window = 0}), "other"), IsEmpty());
    EXPECT_THAT(exchange.manager.receive(to_datagram(SnmpOrder{.window = 9}), "other"), IsEmpty());
    const Data reply = encode(exchange.answer(exchange.first.at(0)), exchange.keys);
    EXPECT_THAT(exchange.manager.receive(reply, "other"), IsEmpty());
}

RC_GTEST_PROP(SnmpManager, VerifiesNoAlteredReply, ()) {
    Exchange exchange(1, 1);
    Data reply = encode(exchange.answer(exchange.first.at(0)), exchange.keys);
    const auto place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, reply.size()));
    reply[place] ^= *rc::gen::nonZero<std::uint8_t>();
    RC_ASSERT(verdict_in(exchange.send(reply)) == std::pair(0, 1));
}

}  // namespace
}  // namespace espbench::test
