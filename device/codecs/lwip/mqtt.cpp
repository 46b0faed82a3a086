// lwIP's MQTT client, which gathers what it sends in a ring buffer.
#include <cstring>

#include <lwip/apps/mqtt.h>

#include "codecs/lwip/transport.hpp"
#include "codecs/protocols.hpp"

namespace espbench::codecs {
namespace {

static_assert(MqttClient::kPacketsOfCycle % MQTT_OUTPUT_RINGBUF_SIZE == 0);

class LwipMqtt final : public MqttClient {
public:
    ~LwipMqtt() override {
        if (client_ == nullptr) return;
        mqtt_disconnect(client_);
        mqtt_client_free(client_);
    }

    Status set_up() {
        constexpr const char* kConnecting = "connecting an MQTT client";
        client_ = mqtt_client_new();
        if (client_ == nullptr) return out_of_memory(kConnecting);
        mqtt_connect_client_info_t settings{};
        settings.client_id = "espbench";
        socket_.offer();
        const err_t status = mqtt_client_connect(client_, &lwip::kPeerAddress, MQTT_PORT, nullptr,
                                                 nullptr, &settings);
        if (status != ERR_OK) return failure(kConnecting, "lwIP refused", status);
        // Only now, since some versions forget them on connecting.
        mqtt_set_inpub_callback(client_, take_topic, take_payload, this);
        socket_.accept();
        if (!socket_.deliver(kHex<"20020000">)) return lwip::kNoBuffer;  // CONNACK.
        return require(mqtt_client_is_connected(client_) != 0, kConnecting, "it is not connected");
    }

    Result<std::size_t> publish(const char* topic, Bytes payload, MutableBytes packet) override {
        socket_.output.start(packet);
        if (mqtt_publish(client_, topic, payload.data(), static_cast<u16_t>(payload.size()), 0, 0,
                         nullptr, nullptr) != ERR_OK)
            return kNoRoom;
        socket_.acknowledge();
        return socket_.output.size();
    }

    Result<std::size_t> receive(Bytes packet, MutableBytes message) override {
        message_.start(message);
        is_whole_ = false;
        if (!socket_.deliver(packet)) return lwip::kNoBuffer;
        if (!is_whole_) return failure(kDecoding, "it is not a whole PUBLISH");
        return message_.size();
    }

private:
    static void take_topic(void* self, const char* topic, u32_t /*payload_size*/) {
        static_cast<LwipMqtt*>(self)->message_.append(topic, std::strlen(topic));
    }

    static void take_payload(void* self, const u8_t* piece, u16_t size, u8_t flags) {
        auto& client = *static_cast<LwipMqtt*>(self);
        client.is_whole_ = (flags & MQTT_DATA_FLAG_LAST) != 0;
        client.message_.append(piece, size);
    }

    lwip::TcpSocket socket_;
    mqtt_client_t* client_ = nullptr;
    Output message_;
    bool is_whole_ = false;
};

}  // namespace

extern "C" const Footprint espbench_lwip_mqtt_footprint;
const Mqtt espbench_lwip_mqtt{
    {lwip::kName, &espbench_lwip_mqtt_footprint, "MQTT 3.1.1, QoS 0"},
    []() -> Result<Owned<MqttClient>> { return make_set_up<LwipMqtt>(); }};

}  // namespace espbench::codecs
