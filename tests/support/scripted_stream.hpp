#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/network.hpp"

namespace espbench::test {

// Gives its text in pieces of at most `piece_size`, then closes. It keeps each write.
class ScriptedStream final : public Stream {
public:
    explicit ScriptedStream(std::string text = "", std::size_t piece_size = 4096)
        : text_(std::move(text)), piece_size_(piece_size) {}

    Result<std::size_t> read(MutableBytes buffer) override {
        const std::size_t size = text_.copy(reinterpret_cast<char*>(buffer.data()),
                                            std::min(buffer.size(), piece_size_));
        text_.erase(0, size);
        return size;
    }
    Status write(Bytes data) override {
        writes.emplace_back(text_of(data));
        return {};
    }

    std::vector<std::string> writes;

private:
    std::string text_;
    std::size_t piece_size_;
};

}  // namespace espbench::test
