#include <gmock/gmock.h>

#include "protocols/mqtt/client.hpp"
#include "support/property.hpp"
#include "support/scripted_stream.hpp"

namespace espbench::mqtt {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string cause_of(const Status& status) {
    return status ? "" : status.error().cause;
}

TEST(Mqtt, SpellsPacketsAsTheStandardDoes) {
    test::ScriptedStream broker("\x20\x02\x00\x00\x40\x02\x00\x01\xd0\x00"s, 1);
    Client client(broker);
    EXPECT_EQ(cause_of(client.connect("id", {"u", bytes_of("pw")})), "");
    EXPECT_EQ(cause_of(client.publish({"a/b", bytes_of("hi"), Qos::at_least_once})), "");
    EXPECT_EQ(cause_of(client.publish({"t", bytes_of(std::string(318, 'x')), {}, true})), "");
    EXPECT_EQ(cause_of(client.ping()), "");
    // 321 is §2.2.3's own example of a length.
    EXPECT_THAT(broker.writes,
                ElementsAre("\x10\x15\x00\x04MQTT\x04\xc2\x00\x00\x00\x02id\x00\x01u\x00\x02pw"s,
                            "\x32\x09\x00\x03"
                            "a/b\x00\x01hi"s,
                            "\x31\xc1\x02\x00\x01t"s + std::string(318, 'x'), "\xc0\x00"s));
}

TEST(Mqtt, ABadAnswerGetsItsCause) {
    const auto connect = [](const std::string& answer) {
        test::ScriptedStream broker(answer);
        return cause_of(Client(broker).connect("id", {}));
    };
    EXPECT_THAT(connect("\x20\x02\x00\x05"s), HasSubstr("does not let this client in"));
    EXPECT_THAT(connect("\xd0\x00"s), HasSubstr("not the one that is due"));
    EXPECT_THAT(connect("\x20\xff\xff\xff\x7f"s), HasSubstr("too long"));
    EXPECT_THAT(connect("\x20\x02\x00"s), HasSubstr("closed"));

    test::ScriptedStream broker("\x40\x02\x00\x02"s);
    Client client(broker);
    EXPECT_THAT(cause_of(client.publish({"t", {}, Qos::at_least_once})), HasSubstr("due"));
    EXPECT_THAT(cause_of(client.publish({"t", bytes_of(std::string(510, 'x'))})),
                HasSubstr("too long"));
}

RC_GTEST_PROP(Mqtt, ARetainedMessageComesBackWholeOrNotAtAll, (const std::string& payload)) {
    test::ScriptedStream sink;
    RC_ASSERT(cause_of(Client(sink).publish({"t", bytes_of(payload), {}, true})).empty());
    const std::string answers = "\x90\x03\x00\x01\x00"s + sink.writes[0] + "\xb0\x02\x00\x02"s;
    const auto fetch = [](const std::string& text) -> std::optional<std::string> {
        test::ScriptedStream broker(text, *rc::gen::inRange<std::size_t>(1, 20));
        Client client(broker);
        const auto message = client.fetch_retained("t");
        return message ? std::optional(std::string(text_of(*message))) : std::nullopt;
    };
    RC_ASSERT(fetch(answers).value_or("lost") == payload);
    RC_ASSERT(
        !fetch(answers.substr(0, *rc::gen::inRange<std::size_t>(0, answers.size()))).has_value());
}

}  // namespace
}  // namespace espbench::mqtt
