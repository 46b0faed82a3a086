#pragma once

#include <string_view>

#include "console/json_writer.hpp"
#include "console/words.hpp"
#include "core/owned.hpp"

namespace espbench::console {

inline constexpr Error kMalformed = failure(nullptr, "the device does not know this request");

// The requests that bring a setting's value, in pieces that each fit a frame.
class Upload {
public:
    Status answer(std::string_view verb, Words arguments, JsonWriter& json);

private:
    Status begin(Words arguments);
    Status add_piece(Words arguments);
    Status finish(Words arguments, bool for_good);

    Buffer value_;
};

}  // namespace espbench::console
