// A reading that an MQTT client publishes, and one that it is sent.
#include <algorithm>

#include "codecs/protocols.hpp"
#include "suites/codecs/families.hpp"
#include "suites/codecs/readings.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::Mqtt;
using codecs::MqttClient;

constexpr std::string_view kTopic = "plant/boiler-07/reading";

// As MQTT 3.1.1 §3.3 has it, with QoS 0 and a remaining length of 128 to 16,383 (§2.2.3).
Result<Buffer> publish_packet_of(Bytes payload) {
    const std::size_t remaining = 2 + kTopic.size() + payload.size();
    Buffer packet = EB_TRY(Buffer::zeroed(3 + remaining));
    packet[0] = 0x30;
    packet[1] = static_cast<std::uint8_t>(0x80 + remaining % 128);
    packet[2] = static_cast<std::uint8_t>(remaining / 128);
    std::uint8_t* at = std::ranges::copy(big_endian<2>(kTopic.size()), &packet[3]).out;
    at = std::ranges::copy(bytes_of(kTopic), at).out;
    std::ranges::copy(payload, at);
    return packet;
}

Status measure_publish(Bench& bench, const Mqtt& library) {
    const Buffer reading = EB_TRY(json_reading());
    const Buffer expected = EB_TRY(publish_packet_of(reading));
    const Buffer packet = EB_TRY(bench.buffer(expected.size()));
    Owned<MqttClient> client;
    const std::size_t idle = EB_TRY(heap_kept_by([&]() -> Status {
        client = EB_TRY(library.open());
        return {};
    }));
    std::size_t size = 0;
    EB_TRY(bench.measure({
        // A packet that wraps round the ring costs more, so a sample is a whole cycle.
        .operation = [&]() -> Status {
            for (std::uint32_t i = 0; i < MqttClient::kPacketsOfCycle; ++i)
                size = EB_TRY(client->publish(kTopic.data(), reading, packet));
            return {};
        },
        .check = [&] { return expect_equal(packet.first(size), expected); },
        .operations = MqttClient::kPacketsOfCycle,
    }));
    count_encoded(bench, expected.size());
    count_idle(bench, idle);
    return {};
}

Status measure_delivery(Bench& bench, const Mqtt& library) {
    const Buffer packet = EB_TRY(publish_packet_of(EB_TRY(json_reading())));
    constexpr std::size_t kBeforeTopic = 5;
    const Bytes expected = Bytes(packet).subspan(kBeforeTopic);
    const Buffer message = EB_TRY(bench.buffer(expected.size()));
    Owned<MqttClient> client;
    const auto open = [&]() -> Status {
        client = EB_TRY(library.open());
        return {};
    };
    const std::size_t idle = EB_TRY(heap_kept_by(open));
    std::size_t size = 0;
    EB_TRY(bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(client->receive(packet, message));
            return {};
        },
        .check = [&] { return expect_equal(message.first(size), expected); },
    }));
    count_encoded(bench, packet.size());
    count_idle(bench, idle);
    return expect_truncation_refused(packet, [&](Bytes part) -> Status {
        EB_TRY(open());
        EB_TRY(client->receive(part, message));
        return {};
    });
}

}  // namespace

void mqtt_codec_cases(Catalog& catalog) {
    const Candidate<Mqtt> lwip{"lwip", &codecs::espbench_lwip_mqtt};
    add_codec(catalog, lwip, "mqtt.build-publish", {.protocol = "mqtt", .action = "encode"}, 0,
              measure_publish);
    add_codec(catalog, lwip, "mqtt.parse-publish", {.protocol = "mqtt", .action = "decode"}, 0,
              measure_delivery);
}

}  // namespace espbench::suites
