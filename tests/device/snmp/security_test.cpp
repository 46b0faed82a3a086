// What the agent does not serve: each gets the RFC's answer or silence, and moves its one counter.
#include <functional>
#include <set>

#include "device/snmp/fixture.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using lab::snmp::kAuthFlag;
using lab::snmp::kPrivFlag;
using lab::snmp::kReportableFlag;
using snmp::Counter;
using snmp::ber::Tag;
using testing::IsEmpty;

Arcs usm_stat(std::uint32_t number) {
    return {1, 3, 6, 1, 6, 3, 15, 1, 1, number, 0};
}

struct Mistake {
    std::string what;
    std::function<void(Wire&)> make;
    Counter counter;
    Arcs reported{};  // Empty for silence.
};

void expect_report(const AgentUnderTest& subject, const Data& reply, const Arcs& name) {
    const Wire report = decode(reply, AgentUnderTest::keys_of("aes")).value();
    EXPECT_EQ(report.type, byte_of(Tag::report));
    EXPECT_EQ(report.id, 77);
    EXPECT_EQ(report.flags, name == usm_stat(2) ? kAuthFlag : 0);
    EXPECT_EQ(report.engine_id, subject.engine_id);
    EXPECT_EQ(report.boots, subject.agent->engine().boots);
    EXPECT_EQ(report.time, AgentUnderTest::kTime);
    EXPECT_THAT(report.bindings, ElementsAre(lab::snmp::Binding{name, byte_of(Tag::counter), {1}}));
}

TEST(SnmpSecurity, EachMistakeHasItsCounterAndItsReport) {
    const Arcs unknown_handlers{1, 3, 6, 1, 6, 3, 11, 2, 1, 3, 0};
    const std::vector<Mistake> mistakes{
        {"SNMPv2c", [](Wire& m) { m.version = 1; }, Counter::bad_versions},
        {"a negative ID", [](Wire& m) { m.id = -1; }, Counter::parse_errors},
        {"too small a size", [](Wire& m) { m.max_size = 483; }, Counter::parse_errors},
        {"a negative time", [](Wire& m) { m.time = -1; }, Counter::parse_errors},
        {"a long name", [](Wire& m) { m.user.assign(33, 'u'); }, Counter::parse_errors},
        {"SNMPv1's trap", [](Wire& m) { m.type = 0xa4; }, Counter::parse_errors},
        {"129 arcs", [](Wire& m) { m.bindings[0].name.resize(129); }, Counter::parse_errors},
        {"another model", [](Wire& m) { m.model = 4; }, Counter::unknown_security_models},
        {"privacy alone", [](Wire& m) { m.flags = kPrivFlag | kReportableFlag; },
         Counter::invalid_messages},
        {"another engine", [](Wire& m) { m.engine_id.pop_back(); }, Counter::unknown_engine_ids,
         usm_stat(4)},
        {"a stranger", [](Wire& m) { m.user = "AES"; }, Counter::unknown_user_names, usm_stat(3)},
        {"too high a level", [](Wire& m) { m.user = "auth"; }, Counter::unsupported_security_levels,
         usm_stat(1)},
        {"a replay", [](Wire& m) { m.time -= 151; }, Counter::not_in_time_windows, usm_stat(2)},
        {"the future", [](Wire& m) { m.time += 151; }, Counter::not_in_time_windows, usm_stat(2)},
        {"the last boot", [](Wire& m) { --m.boots; }, Counter::not_in_time_windows, usm_stat(2)},
        {"the next boot", [](Wire& m) { ++m.boots; }, Counter::not_in_time_windows, usm_stat(2)},
        {"a short salt", [](Wire& m) { m.salt.pop_back(); }, Counter::decryption_errors,
         usm_stat(6)},
        {"part of a DES block", [](Wire& m) { m.user = "des", m.request_id = 1000; },
         Counter::decryption_errors, usm_stat(6)},
        {"a proxy request", [](Wire& m) { m.context_engine_id.pop_back(); },
         Counter::unknown_pdu_handlers, unknown_handlers},
        {"an inform", [](Wire& m) { m.type = byte_of(Tag::inform); }, Counter::unknown_pdu_handlers,
         unknown_handlers},
        {"a trap", [](Wire& m) { m.type = byte_of(Tag::trap); }, Counter::unknown_pdu_handlers},
        {"a context", [](Wire& m) { m.context_name = "vlan-1"; }, Counter::unknown_contexts,
         Arcs{1, 3, 6, 1, 6, 3, 12, 1, 5, 0}},
        {"not reportable", [](Wire& m) { m.flags = kAuthFlag | kPrivFlag, m.user = "x"; },
         Counter::unknown_user_names},
    };
    for (const Mistake& mistake : mistakes) {
        SCOPED_TRACE(mistake.what);
        const AgentUnderTest subject;
        Wire message = subject.request();
        mistake.make(message);
        const Data reply = subject.send(encode(message, AgentUnderTest::keys_of("aes")));
        EXPECT_THAT(subject.faults(), ElementsAre(mistake.counter));
        EXPECT_EQ(subject.agent->counters()[Counter::packets], 1U);
        ASSERT_EQ(reply.empty(), mistake.reported.empty());
        if (!reply.empty()) expect_report(subject, reply, mistake.reported);
    }
}

TEST(SnmpSecurity, DiscoveryRepeatsTheRequestsId) {
    const AgentUnderTest subject;
    const Data reply = subject.send(Wire{.id = 77, .flags = kReportableFlag, .request_id = 12});
    expect_report(subject, reply, usm_stat(4));
    EXPECT_EQ(lab::snmp::decode(reply, {})->request_id, 12);
}

// Or two agents could report to each other for ever.
TEST(SnmpSecurity, AReportOrAResponseIsNeverAnswered) {
    const AgentUnderTest subject;
    for (const Tag type : {Tag::report, Tag::response}) {
        EXPECT_THAT(subject.send(Wire{.flags = kReportableFlag, .type = byte_of(type)}), IsEmpty());
        Wire genuine = subject.request();
        genuine.type = byte_of(type);
        EXPECT_THAT(subject.send(genuine), IsEmpty());
    }
}

TEST(SnmpSecurity, TheWindowIncludesItsEdges) {
    const AgentUnderTest subject;
    for (const int offset : {-150, 150}) {
        Wire message = subject.request();
        message.time += offset;
        EXPECT_EQ(subject.ask(message).type, byte_of(Tag::response));
    }
}

TEST(SnmpSecurity, NothingIsTimelyAfterTheLastBoot) {
    const AgentUnderTest subject(snmp::kLastBoot);
    expect_report(subject, subject.send(subject.request()), usm_stat(2));
}

TEST(SnmpSecurity, TheDigestIsJudgedBeforeTheTimeAndAtItsFullLength) {
    lab::snmp::Keys other = AgentUnderTest::keys_of("aes");
    other.auth[0] ^= 1U;
    // HMAC pads its key with zeros, so the codec makes the right MAC of this one, but cuts it
    // at 12.
    lab::snmp::Keys cut = AgentUnderTest::keys_of("aes");
    cut.auth.push_back(0);
    for (const lab::snmp::Keys& keys : {other, cut}) {
        const AgentUnderTest subject;
        Wire message = subject.request();
        message.time = 0;
        expect_report(subject, subject.send(encode(message, keys)), usm_stat(5));
        EXPECT_THAT(subject.faults(), ElementsAre(Counter::wrong_digests));
    }
}

TEST(SnmpSecurity, AWrongPrivacyKeyIsAParseError) {
    for (const std::string user : {"aes", "des"}) {
        const AgentUnderTest subject;
        lab::snmp::Keys keys = AgentUnderTest::keys_of(user);
        keys.priv[0] ^= 2U;
        EXPECT_THAT(subject.send(encode(subject.request(user), keys)), IsEmpty());
        EXPECT_THAT(subject.faults(), ElementsAre(Counter::parse_errors));
    }
}

TEST(SnmpSecurity, AUserIsNotServedBelowItsLevel) {
    const AgentUnderTest subject;
    for (const auto& [user, level] : {std::pair{"aes", 1}, {"aes", 0}, {"auth", 0}}) {
        Wire message = subject.request(user);
        message.flags = static_cast<std::uint8_t>(level);
        const Wire reply = subject.ask(message);
        EXPECT_EQ(reply.error_status, 16);
        EXPECT_EQ(reply.flags, level);
        EXPECT_EQ(reply.bindings, message.bindings);
    }
}

TEST(SnmpSecurity, NoSaltComesTwice) {
    const AgentUnderTest subject;
    std::set<Data> salts;
    for (int i = 0; i < 300; ++i) salts.insert(subject.ask(subject.request()).salt);
    EXPECT_EQ(salts.size(), 300U);
    EXPECT_THAT(subject.ask(subject.request("des")).salt,
                ElementsAre(0, 0, 0, AgentUnderTest::kBoots, 0, 0, 1, 44));
}

TEST(SnmpSecurity, EveryTruncationAndAnythingTrailingIsAParseError) {
    const AgentUnderTest subject;
    Data whole = encode(subject.request(), AgentUnderTest::keys_of("aes"));
    for (auto end = whole.begin(); end != whole.end(); ++end) {
        EXPECT_THAT(subject.send(Data(whole.begin(), end)), IsEmpty());
    }
    whole.push_back(0);
    EXPECT_THAT(subject.send(whole), IsEmpty());
    EXPECT_EQ(subject.faults(), std::vector(whole.size(), Counter::parse_errors));
}

TEST(SnmpSecurity, TheLimitIs1472Bytes) {
    const AgentUnderTest subject;
    Wire message = subject.request("none");
    Data& filler = message.bindings[0].value;
    filler.resize(1000);
    filler.resize(filler.size() + 1472 - encode(message, {}).size());
    EXPECT_THAT(subject.send(message), Not(IsEmpty()));
    filler.push_back(0);
    EXPECT_THAT(subject.send(message), IsEmpty());
    EXPECT_THAT(subject.faults(), ElementsAre(Counter::parse_errors));
}

RC_GTEST_PROP(SnmpSecurity, NoAlteredRequestIsServed, ()) {
    const AgentUnderTest subject;
    const auto user = *rc::gen::element<std::string>("auth", "aes", "des");
    Data datagram = encode(subject.request(user), AgentUnderTest::keys_of(user));
    datagram[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, datagram.size()))] ^=
        *rc::gen::nonZero<std::uint8_t>();
    const Data reply = subject.send(datagram);
    if (reply.empty()) RC_SUCCEED("silence");
    const Wire answer = decode(reply, AgentUnderTest::keys_of(user)).value();
    RC_ASSERT(answer.type == byte_of(Tag::report) || answer.error_status == 16);
}

RC_GTEST_PROP(SnmpSecurity, NoiseGetsSilenceAndOneCounter, (const Data& noise)) {
    const AgentUnderTest subject;
    RC_ASSERT(subject.send(noise).empty());
    RC_ASSERT(subject.faults().size() == 1U);
}

}  // namespace
}  // namespace espbench::test
