// A reading is a map with the same names as in JSON. TinyCBOR needs no heap.
#include "codecs/records.hpp"

#include <cbor.h>

namespace espbench::codecs {
namespace {

// An encoder that runs out of room goes on counting, so one test at the end finds that.
void write(CborEncoder& parent, const Reading& reading) {
    CborEncoder map;
    const auto named = [&](std::string_view name) {
        cbor_encode_text_string(&map, name.data(), name.size());
        return &map;
    };
    cbor_encoder_create_map(&parent, &map, kFields);
    cbor_encode_text_stringz(named("device"), reading.device.data());
    cbor_encode_uint(named("seq"), reading.seq);
    cbor_encode_uint(named("time"), reading.time);
    cbor_encode_float(named("temp"), reading.temp);
    cbor_encode_float(named("humidity"), reading.humidity);
    cbor_encode_uint(named("pressure"), reading.pressure);
    cbor_encode_int(named("rssi"), reading.rssi);
    cbor_encode_boolean(named("alarm"), reading.alarm);
    cbor_encoder_close_container(&parent, &map);
}

Result<std::size_t> encode(std::span<const Reading> readings, MutableBytes message) {
    CborEncoder top;
    cbor_encoder_init(&top, message.data(), message.size(), 0);
    if (readings.size() == 1) {
        write(top, readings.front());
    } else {
        CborEncoder list;
        cbor_encoder_create_array(&top, &list, readings.size());
        for (const Reading& reading : readings) write(list, reading);
        cbor_encoder_close_container(&top, &list);
    }
    if (cbor_encoder_get_extra_bytes_needed(&top) != 0) return kNoRoom;
    return cbor_encoder_get_buffer_size(&top, message.data());
}

// Each of these moves `value` on.
bool read_text(CborValue& value, std::span<char> room, std::string_view& text) {
    std::size_t size = room.size();
    if (!cbor_value_is_text_string(&value) ||
        cbor_value_copy_text_string(&value, room.data(), &size, &value) != CborNoError)
        return false;
    text = {room.data(), size};
    return true;
}

template <class Integer>
bool read_integer(CborValue& value, Integer& integer) {
    std::int64_t wide = 0;
    if (!cbor_value_is_integer(&value)) return false;
    cbor_value_get_int64(&value, &wide);
    integer = static_cast<Integer>(wide);
    return cbor_value_advance_fixed(&value) == CborNoError;
}

bool read_float(CborValue& value, float& number) {
    return cbor_value_is_float(&value) && cbor_value_get_float(&value, &number) == CborNoError &&
           cbor_value_advance_fixed(&value) == CborNoError;
}

bool read_field(CborValue& value, Reading& reading) {
    decltype(Reading::device) room;
    std::string_view name;
    if (!read_text(value, room, name)) return false;
    if (name == "device") return read_text(value, room, name) && name_device(reading, name);
    if (name == "seq") return read_integer(value, reading.seq);
    if (name == "time") return read_integer(value, reading.time);
    if (name == "temp") return read_float(value, reading.temp);
    if (name == "humidity") return read_float(value, reading.humidity);
    if (name == "pressure") return read_integer(value, reading.pressure);
    if (name == "rssi") return read_integer(value, reading.rssi);
    return name == "alarm" && cbor_value_is_boolean(&value) &&
           cbor_value_get_boolean(&value, &reading.alarm) == CborNoError &&
           cbor_value_advance_fixed(&value) == CborNoError;
}

// Calls `read_next` `count` times inside a container of that type, which must then be at its end.
bool read_container(CborValue& value, CborType type, std::size_t count, const auto& read_next) {
    CborValue inside;
    if (cbor_value_get_type(&value) != type ||
        cbor_value_enter_container(&value, &inside) != CborNoError)
        return false;
    for (std::size_t i = 0; i < count; ++i) {
        if (!read_next(inside, i)) return false;
    }
    return cbor_value_at_end(&inside) && cbor_value_leave_container(&value, &inside) == CborNoError;
}

Status decode(Bytes message, std::span<Reading> readings) {
    const auto read = [&](CborValue& map, std::size_t index) {
        return read_container(map, CborMapType, kFields, [&](CborValue& field, std::size_t /*i*/) {
            return read_field(field, readings[index]);
        });
    };
    CborParser parser;
    CborValue top;
    const bool is_read =
        cbor_parser_init(message.data(), message.size(), 0, &parser, &top) == CborNoError &&
        (readings.size() == 1 ? read(top, 0)
                              : read_container(top, CborArrayType, readings.size(), read));
    return is_read ? Status{} : kNotTheReadings;
}

}  // namespace

extern "C" const Footprint espbench_tinycbor_records_footprint;
const RecordFormat espbench_tinycbor_records{
    {"TinyCBOR " EB_VERSION(TINYCBOR_VERSION_MAJOR, TINYCBOR_VERSION_MINOR, x),
     &espbench_tinycbor_records_footprint},
    encode,
    decode};

}  // namespace espbench::codecs
