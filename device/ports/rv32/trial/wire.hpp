// The trial client's socket, which notes how long the records are that pass.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/network.hpp"

namespace espbench::trial {

class Wire {
public:
    explicit Wire(Stream& stream) : stream_(stream) {}

    // A server that has refused may close while we still write. Its alert is then the next read.
    void send(Bytes data) {
        static_cast<void>(stream_.write(data));
        sent += data.size();
    }

    // 0 at the end, however that comes.
    std::size_t receive(MutableBytes buffer) {
        const Result<std::size_t> size = stream_.read(buffer);
        timed_out = !size && size.error().kind == Error::Kind::timed_out;
        if (!size) return 0;
        follow(buffer.first(*size));
        return *size;
    }

    // The longest record that has begun since the last call, or else the last one.
    std::uint32_t take_longest_record() { return std::max(std::exchange(longest_, 0), length_); }

    std::uint32_t sent = 0;
    bool timed_out = false;
    bool saw_single_byte = false;

private:
    // A header has five bytes, of which the last two are the length.
    void follow(Bytes data) {
        while (!data.empty()) {
            const std::size_t taken = left_ == 0 ? 1 : std::min<std::size_t>(left_, data.size());
            if (left_ != 0) {
                left_ -= taken;
            } else if (header_ = header_ << 8U | data[0]; ++header_size_ % 5 == 0) {
                left_ = length_ = header_ & 0xffffU;
                longest_ = std::max(longest_, length_);
                saw_single_byte |= length_ == 1;
            }
            data = data.subspan(taken);
        }
    }

    Stream& stream_;
    std::uint32_t header_ = 0;
    std::uint32_t header_size_ = 0;
    std::uint32_t length_ = 0;
    std::uint32_t left_ = 0;
    std::uint32_t longest_ = 0;
};

}  // namespace espbench::trial
