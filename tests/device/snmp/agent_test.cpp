// What the agent serves (RFC 3416 §4.2), and what that takes.
#include <array>

#include "core/port.hpp"
#include "device/default_provider.hpp"
#include "device/snmp/fixture.hpp"
#include "protocols/snmp/service.hpp"
#include "support/process.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using lab::snmp::Binding;
using snmp::ber::Tag;
using testing::IsEmpty;

const Arcs last_object{1, 3, 6, 1, 6, 3, 15, 1, 1, 6, 0};

Arcs in_system(std::uint32_t object) {
    return {1, 3, 6, 1, 2, 1, 1, object, 0};
}

Wire request(const AgentUnderTest& subject, Tag type, const std::vector<Arcs>& names,
             const std::string& user = "aes") {
    Wire message = subject.request(user);
    message.type = byte_of(type);
    message.bindings.clear();
    for (const Arcs& name : names) message.bindings.push_back({name});
    return message;
}

Wire bulk(Wire message, std::int64_t non_repeaters, std::int64_t repetitions) {
    message.type = byte_of(Tag::get_bulk);
    message.error_status = non_repeaters;
    message.error_index = repetitions;
    return message;
}

std::vector<Arcs> names_in(const Wire& reply) {
    std::vector<Arcs> names(reply.bindings.size());
    std::ranges::transform(reply.bindings, names.begin(), &Binding::name);
    return names;
}

HeapUse heap_used_by(FunctionRef<void()> work) {
    std::array<HeapMeter::Block, 64> ledger{};
    HeapMeter meter(ledger);
    port::watch_heap(&meter);
    work();
    port::watch_heap(nullptr);
    return meter.use();
}

TEST(SnmpAgent, AnswersAGetAtEachLevel) {
    const AgentUnderTest subject;
    for (const std::string user : {"none", "auth", "aes", "des"}) {
        const Wire reply = subject.ask(request(subject, Tag::get, {sys_descr, in_system(3)}, user));
        EXPECT_EQ(reply.flags, AgentUnderTest::keys_of(user).flags());
        EXPECT_EQ(reply.request_id, -5);
        EXPECT_EQ(reply.context_engine_id, subject.engine_id);
        // 1000.99 s are 0x018703 hundredths.
        EXPECT_THAT(reply.bindings,
                    ElementsAre(Binding{sys_descr, byte_of(Tag::octets), Data(100, 'd')},
                                Binding{in_system(3), byte_of(Tag::time_ticks), {1, 0x87, 3}}));
    }
    EXPECT_THAT(subject.faults(), IsEmpty());
}

TEST(SnmpAgent, TellsAMissingObjectFromAMissingInstance) {
    const AgentUnderTest subject;
    for (const auto& [name, exception] : std::initializer_list<std::pair<Arcs, Tag>>{
             {{0, 0}, Tag::no_such_object},
             {{1, 3, 6, 1, 2, 1, 1}, Tag::no_such_object},
             {in_system(99), Tag::no_such_object},
             {{1, 3, 6, 1, 2, 1, 1, 1}, Tag::no_such_instance},
             {{1, 3, 6, 1, 2, 1, 1, 1, 1}, Tag::no_such_instance},
             {{1, 3, 6, 1, 2, 1, 1, 1, 0, 0}, Tag::no_such_instance}}) {
        const Wire reply = subject.ask(request(subject, Tag::get, {name}));
        EXPECT_EQ(reply.error_status, 0);
        EXPECT_THAT(reply.bindings, ElementsAre(Binding{name, byte_of(exception)}));
    }
}

TEST(SnmpAgent, AWalkAscendsToTheEndAndABulkWalkAgrees) {
    const AgentUnderTest subject;
    std::vector<Arcs> walked;
    for (Arcs name{0, 0};;) {
        const Binding next = subject.ask(request(subject, Tag::get_next, {name})).bindings.at(0);
        walked.push_back(next.name);
        if (next.tag == byte_of(Tag::end_of_mib_view)) break;
        ASSERT_LT(name, next.name);
        name = next.name;
    }
    EXPECT_EQ(walked.size(), 26U);
    EXPECT_EQ(walked.back(), last_object);
    const Wire all = bulk(request(subject, Tag::get, {{0, 0}}), 0, snmp::ber::kMaxInteger);
    EXPECT_EQ(names_in(subject.ask(all)), walked);
}

TEST(SnmpAgent, GetBulkInterleavesItsRepeaters) {
    const AgentUnderTest subject;
    const Wire names = request(subject, Tag::get, {sys_descr, in_system(4), last_object});
    const auto answer = [&](int non_repeaters, int repetitions) {
        return names_in(subject.ask(bulk(names, non_repeaters, repetitions)));
    };
    EXPECT_THAT(answer(1, 2),
                ElementsAre(in_system(2), in_system(5), last_object, in_system(6), last_object));
    EXPECT_THAT(answer(-1, 1), ElementsAre(in_system(2), in_system(5), last_object));
    EXPECT_THAT(answer(9, snmp::ber::kMaxInteger),
                ElementsAre(in_system(2), in_system(5), last_object));
    EXPECT_THAT(answer(1, -1), ElementsAre(in_system(2)));
    EXPECT_THAT(answer(0, 0), IsEmpty());
}

TEST(SnmpAgent, SetIsRefusedWithTheRequestsBindings) {
    const AgentUnderTest subject;
    Wire set = request(subject, Tag::set, {});
    EXPECT_EQ(subject.ask(set).error_status, 0);
    set.bindings = {{in_system(5), byte_of(Tag::octets), {'x'}}, {in_system(99)}};
    const Wire reply = subject.ask(set);
    EXPECT_EQ(reply.error_status, 17);
    EXPECT_EQ(reply.error_index, 1);
    EXPECT_EQ(reply.bindings, set.bindings);

    set.bindings[0].value.resize(500);
    set.max_size = 484;
    EXPECT_EQ(subject.ask(set).error_status, 1);
}

TEST(SnmpAgent, TooBigStartsAtTheFirstByteTooMany) {
    const AgentUnderTest subject;
    Wire get = request(subject, Tag::get, std::vector(5, sys_descr), "des");
    get.max_size = std::ssize(subject.send(get));
    EXPECT_EQ(subject.ask(get).bindings.size(), 5U);
    --get.max_size;
    const Wire reply = subject.ask(get);
    EXPECT_EQ(reply.error_status, 1);
    EXPECT_EQ(reply.error_index, 0);
    EXPECT_THAT(reply.bindings, IsEmpty());

    get = request(subject, Tag::get, std::vector(50, sys_descr));
    get.max_size = 65507;
    EXPECT_EQ(subject.ask(get).error_status, 1);
}

RC_GTEST_PROP(SnmpAgent, AHugeBulkFillsTheManagersSizeAndNoMore, ()) {
    const AgentUnderTest subject;
    const auto user = *rc::gen::element<std::string>("none", "auth", "aes", "des");
    const std::vector names(*rc::gen::inRange<std::size_t>(3, 60), Arcs{1, 3});
    Wire message = bulk(request(subject, Tag::get, names, user), 0, snmp::ber::kMaxInteger);
    message.max_size = *rc::gen::resize(100, rc::gen::inRange(484, 2000));
    const Data reply = subject.send(message);
    const std::int64_t limit = std::min<std::int64_t>(message.max_size, 1472);
    constexpr std::int64_t kLongestBindingAndPadding = 114 + 8;
    RC_ASSERT(std::ssize(reply) <= limit);
    RC_ASSERT(std::ssize(reply) > limit - kLongestBindingAndPadding);
    RC_ASSERT(decode(reply, AgentUnderTest::keys_of(user)).value().error_status == 0);
}

TEST(SnmpAgent, AllocatesNothingForAMessage) {
    const AgentUnderTest subject;
    for (const std::string user : {"none", "auth", "aes", "des", "stranger"}) {
        Data datagram = encode(bulk(subject.request(user), 0, 99), AgentUnderTest::keys_of(user));
        std::size_t size = 0;
        const HeapUse use = heap_used_by([&] {
            size = subject.agent->process(datagram, std::uint64_t{AgentUnderTest::kTime} * 1000)
                       ->size();
        });
        EXPECT_GT(size, user == "stranger" ? 0U : 400U);
        EXPECT_EQ(use.largest, 0U) << user;
    }
}

TEST(SnmpService, CountsItsBootsInStorageAndStopsAtTheLast) {
    state_home();
    snmp::Engine engine = must(snmp::new_engine());
    engine.boots = snmp::kLastBoot - 2;
    for (const std::int32_t expected : {snmp::kLastBoot - 1, snmp::kLastBoot, snmp::kLastBoot}) {
        must(make_set_up<snmp::Service>(default_provider(), engine, engine.users, snmp::System{},
                                        must(port::join_network())));
        engine = must(snmp::load_engine()).value();
        EXPECT_EQ(engine.boots, expected);
    }
}

TEST(SnmpService, SeesThatADatagramIsTooLongAndCountsNoneOfItsOwn) {
    state_home();
    const AgentUnderTest model;
    snmp::Engine engine = model.agent->engine();
    const Endpoint loopback = must(port::join_network());
    const auto service = must(make_set_up<snmp::Service>(default_provider(), engine, engine.users,
                                                         snmp::System{}, loopback));
    must(service->set_users(engine.users));

    // What is left when it is cut to the limit is a whole request.
    Wire message = request(model, Tag::get, {sys_descr}, "none");
    message.bindings[0].value.resize(1000);
    message.bindings[0].value.resize(1000 + 1472 - encode(message, {}).size());
    Data too_long = encode(message, {});
    too_long.resize(9000);
    const auto socket = must(port::open_datagrams(loopback));
    must(socket->send(too_long, service->endpoint()));

    const Arcs packets{1, 3, 6, 1, 2, 1, 11, 1, 0};
    const Arcs parse_errors{1, 3, 6, 1, 2, 1, 11, 6, 0};
    must(socket->send(encode(request(model, Tag::get, {packets, parse_errors}, "none"), {}),
                      service->endpoint()));
    Data reply(2000);
    reply.resize(must(socket->receive(reply, 60'000)).size);
    EXPECT_THAT(lab::snmp::decode(reply, {}).value().bindings,
                ElementsAre(Binding{packets, byte_of(Tag::counter), {2}},
                            Binding{parse_errors, byte_of(Tag::counter), {1}}));
}

}  // namespace
}  // namespace espbench::test
