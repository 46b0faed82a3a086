// Storing a reading in Redis, and reading it back. The messages are as RESP2's specification has
// them.
#include "codecs/redis.hpp"

#include "suites/codecs/families.hpp"
#include "suites/codecs/readings.hpp"
#include "suites/codecs/subject.hpp"

namespace espbench::suites {
namespace {

using codecs::Redis;
using Message = Text<255>;

constexpr std::string_view kKey = "boiler-07:latest";

Message bulk_string(std::string_view value) {
    return Message('$', value.size(), "\r\n", value, "\r\n");
}

Status measure_command(Bench& bench, const Redis& library) {
    const Buffer reading = EB_TRY(json_reading());
    const Message expected("*3\r\n", bulk_string("SET"), bulk_string(kKey),
                           bulk_string(text_of(reading)));
    const Buffer command = EB_TRY(bench.buffer(expected.size()));
    std::size_t size = 0;
    EB_TRY(bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(library.set(kKey, reading, command));
            return {};
        },
        .check = [&] { return expect_equal(command.first(size), bytes_of(expected)); },
    }));
    count_encoded(bench, expected.size());
    return {};
}

Status measure_reply(Bench& bench, const Redis& library) {
    const Buffer reading = EB_TRY(json_reading());
    const Message reply = bulk_string(text_of(reading));
    const Buffer value = EB_TRY(bench.buffer(reading.size()));
    Owned<codecs::RedisReader> reader;
    std::size_t size = 0;
    const auto read = [&](Bytes message) -> Status {
        size = EB_TRY(reader->read(message, value));
        return {};
    };
    const auto open_and_read = [&](Bytes message) -> Status {
        reader = EB_TRY(library.open_reader());
        return read(message);
    };
    // Its buffer grows until it holds a kilobyte of old replies, which it then drops.
    constexpr int kRepliesOfCycle = 8;
    const auto read_cycle = [&]() -> Status {
        for (int i = 0; i < kRepliesOfCycle; ++i) EB_TRY(read(bytes_of(reply)));
        return {};
    };
    const std::size_t idle = EB_TRY(heap_kept_by([&]() -> Status {
        reader = EB_TRY(library.open_reader());
        return read_cycle();
    }));
    EB_TRY(bench.measure({
        .operation = read_cycle,
        .check = [&] { return expect_equal(value.first(size), reading); },
        .operations = kRepliesOfCycle,
    }));
    count_encoded(bench, reply.size());
    count_idle(bench, idle);
    return expect_truncation_refused(bytes_of(reply), open_and_read);
}

}  // namespace

void redis_cases(Catalog& catalog) {
    const Candidate<Redis> hiredis{"hiredis", &codecs::espbench_hiredis_redis};
    add_codec(catalog, hiredis, "redis.encode", {.protocol = "redis", .action = "encode"}, 0,
              measure_command);
    add_codec(catalog, hiredis, "redis.parse", {.protocol = "redis", .action = "decode"}, 0,
              measure_reply);
}

}  // namespace espbench::suites
