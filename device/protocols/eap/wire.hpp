// What the encoders and decoders of this folder share. Numbers are big-endian.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "crypto/provider.hpp"

namespace espbench::eap {

// A read past the end yields zeros or nothing, and is remembered: a decoder checks ok() once.
class Decoder {
public:
    explicit Decoder(Bytes input) : rest_(input) {}

    Bytes take(std::size_t size) {
        ok_ = ok_ && size <= rest_.size();
        const Bytes taken = ok_ ? rest_.first(size) : Bytes{};
        rest_ = ok_ ? rest_.subspan(size) : Bytes{};
        return taken;
    }
    // What a length field covers beyond the header that it counts too.
    Bytes take_body(std::size_t length, std::size_t header_size) {
        ok_ = ok_ && length >= header_size;
        return take(length - header_size);
    }
    std::uint32_t number(std::size_t size) {
        std::uint32_t value = 0;
        for (const std::uint8_t byte : take(size)) value = value << 8U | byte;
        return value;
    }
    std::uint8_t byte() { return static_cast<std::uint8_t>(number(1)); }

    [[nodiscard]] Bytes rest() const { return rest_; }
    [[nodiscard]] bool ok() const { return ok_; }

private:
    Bytes rest_;
    bool ok_ = true;
};

// What does not fit is dropped, and finish() then fails.
class Encoder {
public:
    explicit Encoder(MutableBytes room) : room_(room) {}

    Encoder& bytes(Bytes data) {
        ok_ = ok_ && data.size() <= room_.size() - size_;
        if (!ok_) return *this;
        std::ranges::copy(data, room_.subspan(size_).begin());
        size_ += data.size();
        return *this;
    }
    Encoder& number(std::size_t value, std::size_t size) {
        while (size-- > 0) {
            const auto part = static_cast<std::uint8_t>(value >> (8 * size));
            bytes({&part, 1});
        }
        return *this;
    }
    // A number or an enumerator.
    Encoder& byte(auto value) { return number(static_cast<std::size_t>(value), 1); }
    Encoder& zeros(std::size_t count) {
        while (count-- > 0) byte(0);
        return *this;
    }

    Result<MutableBytes> finish(const char* step) const {
        EB_TRY(require(ok_, step, "the message is too long"));
        return room_.first(size_);
    }

private:
    MutableBytes room_;
    std::size_t size_ = 0;
    bool ok_ = true;
};

inline Status hash_parts(crypto::Hasher& hasher, std::initializer_list<Bytes> parts,
                         MutableBytes digest) {
    EB_TRY(hasher.start());
    for (const Bytes part : parts) EB_TRY(hasher.update(part));
    return hasher.finish(digest);
}

// A lower layer knows what went wrong, and its caller what that interrupted.
template <class T>
Result<T> during(const char* step, Result<T> result) {
    if (result) return result;
    Error error = result.error();
    if (error.kind != Error::Kind::unsupported) error.step = step;
    return error;
}

}  // namespace espbench::eap
