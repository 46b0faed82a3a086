// hiredis's formatter and reader, without its sockets.
#include "codecs/redis.hpp"

#include <array>

#include <hiredis.h>

#include "codecs/output.hpp"

namespace espbench::codecs {
namespace {

Result<std::size_t> copy(const char* text, std::size_t size, MutableBytes out) {
    Output output;
    output.start(out);
    output.append(text, size);
    return output.size();
}

Result<std::size_t> set(std::string_view key, Bytes value, MutableBytes command) {
    std::array<const char*, 3> words{"SET", key.data(), text_of(value).data()};
    const std::array<std::size_t, 3> sizes{3, key.size(), value.size()};
    char* made = nullptr;
    const auto size = redisFormatCommandArgv(&made, words.size(), words.data(), sizes.data());
    if (size < 0) return out_of_memory(kEncoding);
    const FreedBy<char, redisFreeCommand> text(made);
    return copy(made, static_cast<std::size_t>(size), command);
}

class Reader final : public RedisReader {
public:
    ~Reader() override { redisReaderFree(reader_); }

    Status set_up() {
        reader_ = redisReaderCreate();
        return reader_ != nullptr ? Status{} : out_of_memory("making a reader");
    }

    Result<std::size_t> read(Bytes reply, MutableBytes value) override {
        void* made = nullptr;
        if (redisReaderFeed(reader_, text_of(reply).data(), reply.size()) == REDIS_OK)
            redisReaderGetReply(reader_, &made);
        const FreedBy<redisReply, freeReplyObject> parsed(static_cast<redisReply*>(made));
        if (!parsed || parsed->type != REDIS_REPLY_STRING)
            return failure(kDecoding, "it is not a whole string", reader_->err);
        return copy(parsed->str, parsed->len, value);
    }

private:
    redisReader* reader_ = nullptr;
};

}  // namespace

extern "C" const Footprint espbench_hiredis_redis_footprint;
const Redis espbench_hiredis_redis{
    {"hiredis " EB_VERSION(HIREDIS_MAJOR, HIREDIS_MINOR, HIREDIS_PATCH),
     &espbench_hiredis_redis_footprint},
    set,
    []() -> Result<Owned<RedisReader>> { return make_set_up<Reader>(); }};

}  // namespace espbench::codecs
