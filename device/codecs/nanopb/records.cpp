// nanopb works on the readings where they are, and needs no heap. A batch streams through a
// callback.
#include "codecs/records.hpp"

#include <cstddef>

#include <pb_decode.h>
#include <pb_encode.h>

namespace espbench::codecs {
namespace {

struct Batch {
    pb_callback_t readings;
};

// readings.proto, in the form that nanopb's generator gives it.
#define READING_FIELDLIST(X, a)                 \
    X(a, STATIC, REQUIRED, STRING, device, 1)   \
    X(a, STATIC, REQUIRED, UINT32, seq, 2)      \
    X(a, STATIC, REQUIRED, UINT32, time, 3)     \
    X(a, STATIC, REQUIRED, FLOAT, temp, 4)      \
    X(a, STATIC, REQUIRED, FLOAT, humidity, 5)  \
    X(a, STATIC, REQUIRED, UINT32, pressure, 6) \
    X(a, STATIC, REQUIRED, SINT32, rssi, 7)     \
    X(a, STATIC, REQUIRED, BOOL, alarm, 8)
#define READING_CALLBACK nullptr
#define READING_DEFAULT nullptr
PB_BIND(READING, Reading, AUTO)

#define BATCH_FIELDLIST(X, a) X(a, CALLBACK, REPEATED, MESSAGE, readings, 1)
#define BATCH_CALLBACK pb_default_field_callback
#define BATCH_DEFAULT nullptr
#define Batch_readings_MSGTYPE Reading
PB_BIND(BATCH, Batch, AUTO)

bool write_all(pb_ostream_t* stream, const pb_field_t* field, void* const* argument) {
    for (const Reading& reading : *static_cast<std::span<const Reading>*>(*argument)) {
        if (!pb_encode_tag_for_field(stream, field) ||
            !pb_encode_submessage(stream, &Reading_msg, &reading))
            return false;
    }
    return true;
}

Result<std::size_t> encode(std::span<const Reading> readings, MutableBytes message) {
    pb_ostream_t stream = pb_ostream_from_buffer(message.data(), message.size());
    const Batch batch{{{.encode = write_all}, &readings}};
    const bool is_written = readings.size() == 1 ? pb_encode(&stream, &Reading_msg, readings.data())
                                                 : pb_encode(&stream, &Batch_msg, &batch);
    if (!is_written) return failure(kEncoding, PB_GET_ERROR(&stream));
    return stream.bytes_written;
}

bool read_next(pb_istream_t* stream, const pb_field_t* /*field*/, void** argument) {
    auto& left = *static_cast<std::span<Reading>*>(*argument);
    if (left.empty() || !pb_decode(stream, &Reading_msg, left.data())) return false;
    left = left.subspan(1);
    return true;
}

Status decode(Bytes message, std::span<Reading> readings) {
    pb_istream_t stream = pb_istream_from_buffer(message.data(), message.size());
    Batch batch{{{.decode = read_next}, &readings}};
    const bool is_read = readings.size() == 1
                             ? pb_decode(&stream, &Reading_msg, readings.data())
                             : pb_decode(&stream, &Batch_msg, &batch) && readings.empty();
    return is_read ? Status{} : kNotTheReadings;
}

}  // namespace

extern "C" const Footprint espbench_nanopb_records_footprint;
const RecordFormat espbench_nanopb_records{
    {NANOPB_VERSION, &espbench_nanopb_records_footprint}, encode, decode};

}  // namespace espbench::codecs
