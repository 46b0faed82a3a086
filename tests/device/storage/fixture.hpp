#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/bench.hpp"
#include "storage/volume.hpp"
#include "support/expect.hpp"

namespace espbench::test {

// The row of a case with that body.
inline Row row_of(std::uint32_t bytes, std::uint32_t samples, CaseBody body) {
    const Case subject{0, "storage.test", kPlatformProvider, "", bytes, Effort::on_request, body};
    Bench bench(subject, {.samples = samples});
    EXPECT_EQ(error_of(bench.run()), "");
    return bench.row();
}

inline double counter_of(const Row& row, std::string_view name) {
    const auto* found = std::ranges::find(row.counters, name, &NamedFigure::name);
    return found == row.counters.end() ? -1 : found->value;
}

// Files in memory, which remember what was done to them.
class WatchedVolume final : public storage::Volume {
public:
    struct Content {
        std::vector<std::uint8_t> bytes;
        std::vector<bool> is_unread;  // Written, and not read since.
    };
    // It may change what is stored, or return false to lose the write.
    using Fault = std::function<bool(std::uint32_t& offset, std::vector<std::uint8_t>& data)>;

    Result<Owned<storage::File>> open(const char* name, storage::Access access,
                                      std::uint32_t /*block*/) override {
        EB_TRY(
            require(files.contains(name) != (access == storage::Access::create), "opening", "no"));
        return make_owned<WatchedFile>(*this, files[name]);
    }
    Status remove(const char* name) override {
        lost_unread += std::ranges::count(files.at(name).is_unread, true);
        files.erase(name);
        return {};
    }
    Status list(FunctionRef<void(std::string_view)> visit) override {
        for (const auto& [name, content] : files) {
            if (name != unlisted) visit(name);
        }
        return {};
    }
    [[nodiscard]] const char* name() const override { return "watched"; }
    [[nodiscard]] const char* cache() const override { return "none"; }

    std::map<std::string, Content> files;
    Fault fault;
    std::string unlisted;
    std::size_t block_bytes = 0;  // Only writes of this size are the case's own.
    std::vector<std::uint32_t> offsets_written;
    std::vector<std::size_t> writes_at_flush;
    std::uint64_t bytes_written = 0;
    std::ptrdiff_t lost_unread = 0;
    bool has_read_twice = false;  // Between an opening and its closing.

private:
    class WatchedFile final : public storage::File {
    public:
        WatchedFile(WatchedVolume& volume, Content& content) : volume_(volume), content_(content) {}

        Status read(std::uint32_t offset, MutableBytes out) override {
            EB_TRY(require(offset + out.size() <= size(), "reading", storage::kTooShort));
            std::copy_n(content_.bytes.begin() + offset, out.size(), out.begin());
            std::fill_n(content_.is_unread.begin() + offset, out.size(), false);
            volume_.has_read_twice |= ++reads_[offset] > 1;
            return {};
        }
        Status write(std::uint32_t offset, Bytes given) override {
            std::vector<std::uint8_t> data(given.begin(), given.end());
            content_.bytes.resize(std::max<std::size_t>(size(), offset + data.size()));
            content_.is_unread.resize(size());
            volume_.bytes_written += data.size();
            const auto marks = content_.is_unread.begin() + offset;
            if (data.size() == volume_.block_bytes) {
                volume_.offsets_written.push_back(offset);
                volume_.lost_unread += std::count(marks, marks + std::ssize(data), true);
                std::fill_n(marks, data.size(), true);
            }
            if (!volume_.fault || volume_.fault(offset, data))
                std::ranges::copy(data, content_.bytes.begin() + offset);
            return {};
        }
        Status flush() override {
            volume_.writes_at_flush.push_back(volume_.offsets_written.size());
            return {};
        }
        [[nodiscard]] std::uint32_t size() const override {
            return static_cast<std::uint32_t>(content_.bytes.size());
        }
        [[nodiscard]] const char* cache() const override { return "none"; }

    private:
        WatchedVolume& volume_;
        Content& content_;
        std::map<std::uint32_t, int> reads_;
    };
};

}  // namespace espbench::test
