// The SNMP parsers: BER, object identifiers, messages and the stored engine.
#include <vector>

#include "lab/snmp_codec.hpp"
#include "protocols/snmp/engine.hpp"
#include "protocols/snmp/message.hpp"
#include "protocols/snmp/oid.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using namespace snmp;
using ber::Tag;
using lab::snmp::Data;
using Arcs = std::vector<std::uint32_t>;

std::optional<std::int32_t> read_integer(Bytes input) {
    bool malformed = false;
    ber::Reader reader(input, malformed);
    const std::int32_t value = reader.integer();
    reader.expect_end();
    return malformed ? std::nullopt : std::optional(value);
}

// As the lab's codec writes it, and as the agent's parsers find it.
Data encoded(const Arcs& name) {
    const Data datagram = lab::snmp::encode({.bindings = {{name}}}, {});
    Message message;
    RC_ASSERT(!decode_message(datagram, message));
    Bytes bindings = decode_pdu(message.payload.content).value().bindings;
    const Bytes oid = take_name(bindings);
    return {oid.begin(), oid.end()};
}

rc::Gen<Arcs> names() {
    const auto arc = rc::gen::oneOf(rc::gen::element(0U, 1U, 127U, 128U, 16383U, 16384U, ~0U),
                                    rc::gen::arbitrary<std::uint32_t>());
    return rc::gen::map(rc::gen::resize(4, rc::gen::container<Arcs>(rc::gen::resize(100, arc))),
                        [](Arcs arcs) {
                            arcs.insert(arcs.begin(), {1, 3});
                            return arcs;
                        });
}

TEST(SnmpBer, ReadsEveryFormThatRfc3417Allows) {
    EXPECT_EQ(read_integer(kHex<"0201ff">), -1);
    EXPECT_EQ(read_integer(kHex<"02020080">), 128);
    EXPECT_EQ(read_integer(kHex<"020480000000">), ber::kMinInteger);
    EXPECT_EQ(read_integer(kHex<"02840000000105">), 5);
    EXPECT_EQ(read_integer(kHex<"020400000005">), 5);
}

TEST(SnmpBer, RefusesTheRest) {
    for (const Bytes input :
         std::initializer_list<Bytes>{{},
                                      kHex<"02">,
                                      kHex<"0200">,            // No digits.
                                      kHex<"020205">,          // Cut short.
                                      kHex<"0280050000">,      // The indefinite length.
                                      kHex<"028201">,          // Its length is cut short.
                                      kHex<"0284ffffffff05">,  // A length that would wrap.
                                      kHex<"028901000000000000000105">,  // One that wraps to 1.
                                      kHex<"02050080000000">,            // 2^31.
                                      kHex<"0209010000000000000005">,    // 2^64 + 5.
                                      kHex<"040105">,                    // Another type.
                                      kHex<"02010500">}) {
        EXPECT_EQ(read_integer(input), std::nullopt) << testing::PrintToString(input);
    }
}

RC_GTEST_PROP(SnmpBer, ReadsWhatItWrites, (std::int32_t number)) {
    const Data content(*rc::gen::inRange<std::size_t>(0, 400), 0xab);
    const std::size_t size =
        ber::size_of(ber::size_of(ber::number_size(number)) + ber::size_of(content.size()));
    Data buffer(size);
    ber::Writer out(buffer);
    out.element(Tag::octets, content);
    out.integer(number);
    out.wrap(Tag::sequence);
    RC_ASSERT(out.size() == size);

    bool malformed = false;
    ber::Reader fields = ber::Reader(buffer, malformed).enter(Tag::sequence);
    RC_ASSERT(fields.integer() == number);
    RC_ASSERT(std::ranges::equal(fields.octets(content.size()), content));
    RC_ASSERT(!malformed && fields.at_end());
}

TEST(SnmpBer, KeepsALargeCounterPositive) {
    Data buffer(7);
    ber::Writer(buffer).number(Tag::counter, 0xffffffff);
    EXPECT_THAT(buffer, testing::ElementsAreArray(kHex<"410500ffffffff">));
}

TEST(SnmpOid, HasAtMost128ShortestArcsOf32Bits) {
    EXPECT_EQ((kOid<1, 3, 6, 1, 4, 1, 32473>), kHex<"2b0601040181fd59">);
    EXPECT_TRUE(is_valid_oid(kHex<"2b8fffffff7f">));
    EXPECT_FALSE(is_valid_oid(kHex<"2b9080808000">));
    EXPECT_FALSE(is_valid_oid(kHex<"2b8001">));
    EXPECT_FALSE(is_valid_oid(kHex<"2b81">));
    EXPECT_FALSE(is_valid_oid({}));
    EXPECT_TRUE(is_valid_oid(Data(127, 1)));
    EXPECT_FALSE(is_valid_oid(Data(128, 1)));
}

RC_GTEST_PROP(SnmpOid, OrdersAsItsArcsDo, ()) {
    const Arcs left = *names();
    const Arcs right = *names();
    RC_ASSERT(oid_less(encoded(left), encoded(right)) == (left < right));
}

RC_GTEST_PROP(SnmpMessage, ReadsWhatAnotherCodecWrites,
              (std::int32_t request_id, std::uint16_t id, const Data& engine_id)) {
    const std::string user(*rc::gen::inRange<std::size_t>(0, kMaxNameSize + 1), 'u');
    const Data datagram = lab::snmp::encode({.id = id,
                                             .engine_id = engine_id,
                                             .boots = id + 1,
                                             .time = id + 2,
                                             .user = user,
                                             .request_id = request_id},
                                            {});
    Message message;
    RC_ASSERT(!decode_message(datagram, message));
    RC_ASSERT(message.id == id && message.boots == id + 1 && message.time == id + 2);
    RC_ASSERT(std::ranges::equal(message.engine_id, engine_id));
    RC_ASSERT(text_of(message.user_name) == user);
    RC_ASSERT(decode_pdu(message.payload.content).value().request_id == request_id);
}

RC_GTEST_PROP(SnmpPdu, IsRefusedWhenCutShort, ()) {
    const Data datagram = lab::snmp::encode({.bindings = {{*names()}, {*names()}}}, {});
    Message message;
    RC_ASSERT(!decode_message(datagram, message));
    const Bytes scoped = message.payload.content;
    RC_ASSERT(!decode_pdu(
        scoped.first(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, scoped.size())))));
}

Engine some_engine() {
    Engine engine{.id = Octets<kMaxEngineIdSize>(Data(*rc::gen::inRange<std::size_t>(5, 33), 7)),
                  .boots = *rc::gen::nonNegative<std::int32_t>()};
    for (std::size_t left = *rc::gen::inRange<std::size_t>(0, kMaxUsers + 1); left > 0; --left) {
        const auto byte = static_cast<std::uint8_t>(left);
        User user{&kAuthProtocols.at(*rc::gen::inRange<std::size_t>(0, kAuthProtocols.size())),
                  &kPrivProtocols.at(*rc::gen::inRange<std::size_t>(0, kPrivProtocols.size())),
                  Octets<kMaxNameSize>(Data(kMaxNameSize, byte))};
        std::ranges::fill(user.auth_key.resize(crypto::digest_size(user.auth->hash)), byte);
        std::ranges::fill(user.priv_key.resize(user.priv->key_size), byte);
        user.is_public = *rc::gen::arbitrary<bool>();
        engine.users.push_back(user);
    }
    return engine;
}

RC_GTEST_PROP(SnmpEngine, SurvivesStorage, ()) {
    const Engine engine = some_engine();
    const Buffer record = must(encode_engine(engine));
    const Engine loaded = must(decode_engine(record));
    RC_ASSERT((loaded.id == Bytes(engine.id)) && loaded.boots == engine.boots);
    RC_ASSERT(std::ranges::equal(loaded.users, engine.users, [](const User& a, const User& b) {
        return a.auth == b.auth && a.priv == b.priv && a.is_public == b.is_public &&
               a.name == Bytes(b.name) && a.auth_key == Bytes(b.auth_key) &&
               a.priv_key == Bytes(b.priv_key);
    }));
    RC_ASSERT(!decode_engine(
        record.first(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, record.size())))));
}

RC_GTEST_PROP(SnmpEngine, DamageNeverLowersAUsersLevel, (std::uint8_t damage)) {
    const Buffer record = must(encode_engine(some_engine()));
    record[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, record.size()))] ^= damage;
    const auto loaded = decode_engine(record);
    if (!loaded) RC_SUCCEED("refused");
    for (const User& user : loaded->users) RC_ASSERT(user.level() == Level::auth_priv);
}

}  // namespace
}  // namespace espbench::test
