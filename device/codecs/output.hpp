#pragma once

#include <cstddef>
#include <cstring>

#include "codecs/library.hpp"
#include "core/bytes.hpp"

namespace espbench::codecs {

// Gathers what a library's callbacks hand over, in a caller's buffer.
class Output {
public:
    void start(MutableBytes room) {
        room_ = room;
        size_ = 0;
    }

    void append(const void* data, std::size_t size) {
        const std::size_t at = size_;
        size_ += size;
        if (size_ <= room_.size()) std::memcpy(room_.data() + at, data, size);
    }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Result<std::size_t> size() const {
        if (size_ > room_.size()) return kNoRoom;
        return size_;
    }

private:
    MutableBytes room_;
    std::size_t size_ = 0;
};

}  // namespace espbench::codecs
