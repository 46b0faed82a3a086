// A card in memory that takes as long as a slow one on SPI, to learn how long a run on one takes.
// The times are set to ProtoCore's figures for an ESP32-S3, in data/published.
#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "storage/volume.hpp"

namespace espbench::benchmarks {

class SimulatedCard final : public storage::Volume {
public:
    Result<Owned<storage::File>> open(const char* name, storage::Access /*access*/,
                                      std::uint32_t /*block*/) override {
        take(files_.contains(name) ? kCommandMs : 2 * kFlushMs);
        return make_owned<CardFile>(*this, files_[name]);
    }
    Status remove(const char* name) override {
        take(2 * kFlushMs);
        files_.erase(name);
        return {};
    }
    Status list(FunctionRef<void(std::string_view)> visit) override {
        take(7 * kCommandMs);
        for (const auto& [name, content] : files_) visit(name);
        return {};
    }
    [[nodiscard]] const char* name() const override { return "simulated"; }
    [[nodiscard]] const char* cache() const override { return "none"; }

    // What starting the card, and making and removing the folder, add to a case.
    void start_and_clear_away() {
        take(300);
        while (!files_.empty())
            static_cast<void>(remove(std::string(files_.begin()->first).c_str()));
    }
    [[nodiscard]] double bytes_written() const { return static_cast<double>(written_); }

private:
    static constexpr double kBytesPerMs = 1500;
    static constexpr double kCommandMs = 0.5;
    static constexpr double kFlushMs = 5;
    static constexpr double kSeekingWriteMs = 12;
    static constexpr double kStallMs = 150;
    static constexpr std::size_t kBytesPerStall = 4 << 20;

    static void take(double ms) {
        std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(ms));
    }
    static double moving(std::size_t bytes) {
        return kCommandMs + static_cast<double>(bytes) / kBytesPerMs;
    }

    class CardFile final : public storage::File {
    public:
        CardFile(SimulatedCard& card, std::vector<std::uint8_t>& bytes)
            : card_(card), bytes_(bytes) {}

        Status read(std::uint32_t offset, MutableBytes out) override {
            take(moving(out.size()));
            std::copy_n(bytes_.begin() + offset, out.size(), out.begin());
            return {};
        }
        Status write(std::uint32_t offset, Bytes data) override {
            const bool stalls = card_.written_ % kBytesPerStall + data.size() >= kBytesPerStall;
            card_.written_ += data.size();
            take(moving(data.size()) + (offset == size() ? 0 : kSeekingWriteMs) +
                 (stalls ? kStallMs : 0));
            bytes_.resize(std::max(bytes_.size(), offset + data.size()));
            std::ranges::copy(data, bytes_.begin() + offset);
            return {};
        }
        Status flush() override {
            take(kFlushMs);
            return {};
        }
        [[nodiscard]] std::uint32_t size() const override {
            return static_cast<std::uint32_t>(bytes_.size());
        }
        [[nodiscard]] const char* cache() const override { return "none"; }

    private:
        SimulatedCard& card_;
        std::vector<std::uint8_t>& bytes_;
    };

    std::map<std::string, std::vector<std::uint8_t>> files_;
    std::size_t written_ = 0;
};

}  // namespace espbench::benchmarks
