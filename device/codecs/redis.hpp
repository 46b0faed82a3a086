// Redis's protocol, RESP2.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "codecs/library.hpp"
#include "core/bytes.hpp"
#include "core/owned.hpp"

namespace espbench::codecs {

// The reading side of an open connection.
class RedisReader : public Interface {
public:
    // `reply` is one whole bulk string. Returns the size of its value. After an error the reader is
    // of no further use.
    virtual Result<std::size_t> read(Bytes reply, MutableBytes value) = 0;
};

struct Redis {
    Library library;
    // SET key value. Returns the command's size.
    Result<std::size_t> (*set)(std::string_view key, Bytes value, MutableBytes command);
    Result<Owned<RedisReader>> (*open_reader)();
};

extern "C" [[gnu::weak]] const Redis espbench_hiredis_redis;

}  // namespace espbench::codecs
