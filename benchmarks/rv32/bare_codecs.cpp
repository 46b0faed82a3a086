// As bare_calls.cpp, for the codec libraries' shortest calls, where an adapter weighs most.
#include <array>
#include <cstring>

#include <cJSON.h>
#include <hiredis.h>
#include <zlib.h>

#include "core/own_cases.hpp"
#include "suites/codecs/known_messages.hpp"
#include "suites/codecs/readings.hpp"

namespace {

using namespace espbench;
using namespace espbench::suites;

alignas(8) std::array<std::uint8_t, 256> out;

// `call` says whether it succeeded.
Status measure(Bench& bench, const auto& call) {
    return bench.measure(
        {.operation = [&] { return require(call(), "calling the library", "it failed"); }});
}

Status checksum(Bench& bench) {
    const Buffer data = EB_TRY(bench.input());
    return measure(bench, [&] { return crc32_z(0, data.data(), data.size()) != 0; });
}

z_stream stream_of(Bytes in, std::size_t room) {
    z_stream stream{};
    stream.next_in = in.data();
    stream.avail_in = in.size();
    stream.next_out = out.data();
    stream.avail_out = room;
    return stream;
}

Status pack(Bench& bench) {
    const Buffer plain = EB_TRY(json_of_size(128));
    return measure(bench, [&] {
        z_stream stream = stream_of(plain, out.size());
        deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -12, 4, Z_DEFAULT_STRATEGY);
        return deflate(&stream, Z_FINISH) == Z_STREAM_END && deflateEnd(&stream) == Z_OK;
    });
}

Status expand(Bench& bench) {
    return measure(bench, [] {
        z_stream stream = stream_of(known::kDeflatedShort, 128);
        inflateInit2(&stream, -12);
        return inflate(&stream, Z_FINISH) == Z_STREAM_END && inflateEnd(&stream) == Z_OK;
    });
}

Status write_json(Bench& bench) {
    const codecs::Reading reading = EB_TRY(make_readings(1))[0];
    return measure(bench, [&] {
        cJSON* const object = cJSON_CreateObject();
        cJSON_AddStringToObject(object, "device", reading.device.data());
        cJSON_AddNumberToObject(object, "seq", reading.seq);
        cJSON_AddNumberToObject(object, "time", reading.time);
        cJSON_AddNumberToObject(object, "temp", reading.temp);
        cJSON_AddNumberToObject(object, "humidity", reading.humidity);
        cJSON_AddNumberToObject(object, "pressure", reading.pressure);
        cJSON_AddNumberToObject(object, "rssi", reading.rssi);
        cJSON_AddBoolToObject(object, "alarm", reading.alarm);
        const bool is_printed =
            cJSON_PrintPreallocated(object, reinterpret_cast<char*>(out.data()), out.size(), false);
        cJSON_Delete(object);
        return is_printed;
    });
}

Status write_command(Bench& bench) {
    const Buffer reading = EB_TRY(json_reading());
    return measure(bench, [&] {
        std::array<const char*, 3> words{"SET", "boiler-07:latest", text_of(reading).data()};
        const std::array<std::size_t, 3> sizes{3, 16, reading.size()};
        char* command = nullptr;
        const auto size = redisFormatCommandArgv(&command, 3, words.data(), sizes.data());
        if (size > 0) std::memcpy(out.data(), command, static_cast<std::size_t>(size));
        redisFreeCommand(command);
        return size > 0;
    });
}

}  // namespace

void espbench::declare_cases(Catalog& catalog) {
    const auto add = [&](const char* provider, const char* id, std::uint32_t size, CaseBody body) {
        catalog.set_provider(provider);
        catalog.add_variant(CaseId(id), {}, size, {}, Effort::light, body);
    };
    add("zlib", "codec.crc32", 1024, [](Bench& bench) { return checksum(bench); });
    add("zlib", "codec.deflate.compress", 128, [](Bench& bench) { return pack(bench); });
    add("zlib", "codec.deflate.expand", 128, [](Bench& bench) { return expand(bench); });
    add("cjson", "codec.json.encode.reading", 0, [](Bench& bench) { return write_json(bench); });
    add("hiredis", "codec.redis.encode", 0, [](Bench& bench) { return write_command(bench); });
}
