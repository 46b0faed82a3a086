// cJSON builds a tree on the heap, in both directions.
#include "codecs/records.hpp"

#include <cJSON.h>

namespace espbench::codecs {
namespace {

using Tree = FreedBy<cJSON, cJSON_Delete>;

bool fill(cJSON* object, const Reading& reading) {
    return cJSON_AddStringToObject(object, "device", reading.device.data()) &&
           cJSON_AddNumberToObject(object, "seq", reading.seq) &&
           cJSON_AddNumberToObject(object, "time", reading.time) &&
           cJSON_AddNumberToObject(object, "temp", reading.temp) &&
           cJSON_AddNumberToObject(object, "humidity", reading.humidity) &&
           cJSON_AddNumberToObject(object, "pressure", reading.pressure) &&
           cJSON_AddNumberToObject(object, "rssi", reading.rssi) &&
           cJSON_AddBoolToObject(object, "alarm", reading.alarm);
}

Result<std::size_t> encode(std::span<const Reading> readings, MutableBytes message) {
    const bool is_list = readings.size() > 1;
    const Tree tree(is_list ? cJSON_CreateArray() : cJSON_CreateObject());
    if (!tree) return out_of_memory(kEncoding);
    for (const Reading& reading : readings) {
        cJSON* const object = is_list ? cJSON_CreateObject() : tree.get();
        if ((is_list && !cJSON_AddItemToArray(tree.get(), object)) || !fill(object, reading))
            return out_of_memory(kEncoding);
    }
    auto* const text = reinterpret_cast<char*>(message.data());
    if (!cJSON_PrintPreallocated(tree.get(), text, static_cast<int>(message.size()), false))
        return kNoRoom;
    return std::string_view(text).size();
}

template <class Number>
bool read_number(const cJSON* object, const char* name, Number& number) {
    const cJSON* const item = cJSON_GetObjectItemCaseSensitive(object, name);
    if (!cJSON_IsNumber(item)) return false;
    number = static_cast<Number>(item->valuedouble);
    return true;
}

bool read(const cJSON* object, Reading& reading) {
    const char* const device =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, "device"));
    const cJSON* const alarm = cJSON_GetObjectItemCaseSensitive(object, "alarm");
    reading.alarm = cJSON_IsTrue(alarm);
    return device != nullptr && name_device(reading, device) && cJSON_IsBool(alarm) &&
           read_number(object, "seq", reading.seq) && read_number(object, "time", reading.time) &&
           read_number(object, "temp", reading.temp) &&
           read_number(object, "humidity", reading.humidity) &&
           read_number(object, "pressure", reading.pressure) &&
           read_number(object, "rssi", reading.rssi);
}

Status decode(Bytes message, std::span<Reading> readings) {
    const Tree tree(cJSON_ParseWithLength(text_of(message).data(), message.size()));
    if (!tree) return kNotTheReadings;
    const cJSON* object = readings.size() > 1 ? tree->child : tree.get();
    for (Reading& reading : readings) {
        if (!read(object, reading)) return kNotTheReadings;
        object = object->next;
    }
    return object == nullptr ? Status{} : kNotTheReadings;
}

}  // namespace

extern "C" const Footprint espbench_cjson_records_footprint;
const RecordFormat espbench_cjson_records{
    {"cJSON " EB_VERSION(CJSON_VERSION_MAJOR, CJSON_VERSION_MINOR, CJSON_VERSION_PATCH),
     &espbench_cjson_records_footprint},
    encode,
    decode};

}  // namespace espbench::codecs
