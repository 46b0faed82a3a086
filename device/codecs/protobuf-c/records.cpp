// protobuf-c has structs of its own, which it unpacks onto the heap.
#include "codecs/records.hpp"

#include <array>
#include <cstddef>
#include <cstdlib>

#include <protobuf-c/protobuf-c.h>

#include "core/owned.hpp"

namespace espbench::codecs {
namespace {

// readings.proto, in the form that protobuf-c's generator gives it.
struct ReadingMessage {
    ProtobufCMessage base;
    const char* device;
    std::uint32_t seq;
    std::uint32_t time;
    float temp;
    float humidity;
    std::uint32_t pressure;
    std::int32_t rssi;
    protobuf_c_boolean alarm;
};

struct BatchMessage {
    ProtobufCMessage base;
    std::size_t count;
    ReadingMessage** readings;
};

constexpr ProtobufCFieldDescriptor required(const char* name, std::uint32_t number,
                                            ProtobufCType type, unsigned offset) {
    ProtobufCFieldDescriptor field{};
    field.name = name;
    field.id = number;
    field.label = PROTOBUF_C_LABEL_REQUIRED;
    field.type = type;
    field.offset = offset;
    return field;
}

template <class Message, const ProtobufCMessageDescriptor* Descriptor>
void initialise(ProtobufCMessage* message) {
    *reinterpret_cast<Message*>(message) = {};
    message->descriptor = Descriptor;
}

// The fields are numbered from 1 without a gap.
template <std::size_t Count>
constexpr std::array<ProtobufCIntRange, 2> kRanges{{{1, 0}, {0, Count}}};

template <class Message, const ProtobufCMessageDescriptor* Self, std::size_t Count>
constexpr ProtobufCMessageDescriptor describe(
    const std::array<ProtobufCFieldDescriptor, Count>& fields) {
    ProtobufCMessageDescriptor descriptor{};
    descriptor.magic = PROTOBUF_C__MESSAGE_DESCRIPTOR_MAGIC;
    descriptor.sizeof_message = sizeof(Message);
    descriptor.n_fields = Count;
    descriptor.fields = fields.data();
    descriptor.n_field_ranges = 1;
    descriptor.field_ranges = kRanges<Count>.data();
    descriptor.message_init = initialise<Message, Self>;
    return descriptor;
}

constexpr std::array kReadingFields{
    required("device", 1, PROTOBUF_C_TYPE_STRING, offsetof(ReadingMessage, device)),
    required("seq", 2, PROTOBUF_C_TYPE_UINT32, offsetof(ReadingMessage, seq)),
    required("time", 3, PROTOBUF_C_TYPE_UINT32, offsetof(ReadingMessage, time)),
    required("temp", 4, PROTOBUF_C_TYPE_FLOAT, offsetof(ReadingMessage, temp)),
    required("humidity", 5, PROTOBUF_C_TYPE_FLOAT, offsetof(ReadingMessage, humidity)),
    required("pressure", 6, PROTOBUF_C_TYPE_UINT32, offsetof(ReadingMessage, pressure)),
    required("rssi", 7, PROTOBUF_C_TYPE_SINT32, offsetof(ReadingMessage, rssi)),
    required("alarm", 8, PROTOBUF_C_TYPE_BOOL, offsetof(ReadingMessage, alarm))};
constexpr ProtobufCMessageDescriptor kReading = describe<ReadingMessage, &kReading>(kReadingFields);

constexpr std::array kBatchFields{[] {
    auto field = required("readings", 1, PROTOBUF_C_TYPE_MESSAGE, offsetof(BatchMessage, readings));
    field.label = PROTOBUF_C_LABEL_REPEATED;
    field.quantifier_offset = offsetof(BatchMessage, count);
    field.descriptor = &kReading;
    return field;
}()};
constexpr ProtobufCMessageDescriptor kBatch = describe<BatchMessage, &kBatch>(kBatchFields);

ReadingMessage message_of(const Reading& from) {
    return {PROTOBUF_C_MESSAGE_INIT(&kReading),
            from.device.data(),
            from.seq,
            from.time,
            from.temp,
            from.humidity,
            from.pressure,
            from.rssi,
            from.alarm};
}

// Packing trusts that there is room, so its user asks first.
Result<std::size_t> pack(const ProtobufCMessage& message, MutableBytes out) {
    if (protobuf_c_message_get_packed_size(&message) > out.size()) return kNoRoom;
    return protobuf_c_message_pack(&message, out.data());
}

template <class Item>
Result<Array<Item>> allocate(std::size_t count) {
    return Array<Item>::adopt(std::malloc(count * sizeof(Item)), count);
}

Result<std::size_t> encode(std::span<const Reading> readings, MutableBytes message) {
    if (readings.size() == 1) return pack(message_of(readings.front()).base, message);
    const auto items = EB_TRY(allocate<ReadingMessage>(readings.size()));
    const auto pointers = EB_TRY(allocate<ReadingMessage*>(readings.size()));
    for (std::size_t i = 0; i < readings.size(); ++i) {
        items[i] = message_of(readings[i]);
        pointers[i] = &items[i];
    }
    const BatchMessage batch{PROTOBUF_C_MESSAGE_INIT(&kBatch), pointers.size(), pointers.data()};
    return pack(batch.base, message);
}

bool read(const ReadingMessage& from, Reading& reading) {
    reading = {{},        from.seq,       from.time, from.temp, from.humidity, from.pressure,
               from.rssi, from.alarm != 0};
    return name_device(reading, from.device);
}

void free_unpacked(ProtobufCMessage* message) {
    protobuf_c_message_free_unpacked(message, nullptr);
}

Status decode(Bytes message, std::span<Reading> readings) {
    const FreedBy<ProtobufCMessage, free_unpacked> unpacked(protobuf_c_message_unpack(
        readings.size() == 1 ? &kReading : &kBatch, nullptr, message.size(), message.data()));
    if (!unpacked) return kNotTheReadings;
    if (readings.size() == 1) {
        return read(*reinterpret_cast<ReadingMessage*>(unpacked.get()), readings.front())
                   ? Status{}
                   : kNotTheReadings;
    }
    const auto& batch = *reinterpret_cast<BatchMessage*>(unpacked.get());
    if (batch.count != readings.size()) return kNotTheReadings;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (!read(*batch.readings[i], readings[i])) return kNotTheReadings;
    }
    return {};
}

}  // namespace

extern "C" const Footprint espbench_protobuf_c_records_footprint;
const RecordFormat espbench_protobuf_c_records{
    {"protobuf-c " PROTOBUF_C_VERSION, &espbench_protobuf_c_records_footprint}, encode, decode};

}  // namespace espbench::codecs
