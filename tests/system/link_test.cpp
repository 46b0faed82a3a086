// The protocol between the tool's end and the real device program, over a bad line.
#include <map>
#include <random>

#include "link/device.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

std::unique_ptr<link::Channel> start_device() {
    state_home();
    return link::start_host_device();
}

// Loses or changes bytes in both directions, and adds a log's chatter.
class NoisyChannel final : public link::Channel {
public:
    std::string read(std::chrono::milliseconds timeout) override {
        const std::string text = damage(real_->read(timeout));
        return text.ends_with('\n') ? text + "I (1234) wifi: @ no line end" : text;
    }
    void write(std::string_view bytes) override { real_->write(damage(bytes)); }

    int faults = 0;

private:
    std::string damage(std::string_view bytes) {
        std::string damaged;
        for (const char byte : bytes) {
            const auto luck = random_() % 1200;
            if (luck < 2) ++faults;
            if (luck != 0) damaged += luck == 1 ? static_cast<char>(random_()) : byte;
        }
        return damaged;
    }

    std::unique_ptr<link::Channel> real_ = start_device();
    std::mt19937 random_{1};
};

TEST(Link, LostAndChangedBytesChangeNoRow) {
    auto channel = std::make_unique<NoisyChannel>();
    const NoisyChannel& line = *channel;
    link::Device device(std::move(channel));
    const std::vector<link::CaseEntry> cases = device.cases();
    EXPECT_EQ(cases.size(), link::Device(start_device()).cases().size());
    for (const link::CaseEntry& entry : std::span(cases).first(20)) {
        results::Row row = device.measure(entry, 501);  // Enough for several pages.
        EXPECT_EQ(row.id, entry.id);
        ASSERT_EQ(row.samples.size(), 501U);
        std::ranges::sort(row.samples);
        EXPECT_EQ(row.median, row.samples[250]);
    }
    EXPECT_GT(line.faults, 20);
}

// Crashes when it is asked for one case, and boots again.
class CrashingChannel final : public link::Channel {
public:
    std::string read(std::chrono::milliseconds timeout) override {
        return std::exchange(last_words_, "") + real_->read(timeout);
    }
    void write(std::string_view bytes) override {
        if (bytes.find("crypto.hash.md5/16 ") == std::string_view::npos || has_crashed_)
            return real_->write(bytes);
        has_crashed_ = true;
        last_words_ =
            "some log\r\nGuru Meditation Error: Core 1 panic'ed (LoadProhibited)\r\nrst:0xc\r\n";
        real_ = start_device();
    }

private:
    std::unique_ptr<link::Channel> real_ = start_device();
    std::string last_words_;
    bool has_crashed_ = false;
};

TEST(Link, ARestartFailsOneRowWithItsCauseAndTheRunGoesOn) {
    link::Device device(std::make_unique<CrashingChannel>());
    const results::Row crashed = device.measure({"crypto.hash.md5/16", "mbedtls", ""}, 3);
    EXPECT_EQ(crashed.status, Outcome::failed);
    EXPECT_EQ(crashed.reason,
              "the device restarted: Guru Meditation Error: Core 1 panic'ed (LoadProhibited)");
    EXPECT_EQ(device.measure({"crypto.hash.md5/64", "mbedtls", ""}, 3).status, Outcome::ok);
}

TEST(Link, ANewToolStopsTheMeasurementThatAnEarlierOneLeftRunning) {
    auto channel = start_device();
    link::Exchange(*channel).request("hello 0", 60s);
    channel->write(
        encode({.sequence = 7, .payload = "measure 1000 crypto.keygen.rsa2048 mbedtls"}));
    std::string heard;
    ASSERT_TRUE(eventually(
        [&] { return (heard += channel->read(10ms)).find("@W0007") != std::string::npos; }));
    channel->write("\x03");
    EXPECT_TRUE(eventually(
        [&] { return (heard += channel->read(10ms)).find(kStoppedByCtrlC) != std::string::npos; },
        120s));
    EXPECT_EQ(link::Device(std::move(channel)).description().evidence, Evidence::host);
}

// Lets a test see the traffic.
class TappedChannel final : public link::Channel {
public:
    std::string read(std::chrono::milliseconds timeout) override {
        std::string text = real_->read(timeout);
        heard += text;
        return text;
    }
    void write(std::string_view bytes) override {
        if (const auto start = bytes.find("@Q"); start != std::string_view::npos)
            last_request = bytes.substr(start);
        real_->write(bytes);
    }

    std::string heard;
    std::string last_request;

private:
    std::unique_ptr<link::Channel> real_ = start_device();
};

// The most that the device has sent before it waited for the tool.
std::size_t longest_page(std::string_view heard) {
    std::size_t longest = 0;
    std::map<std::uint16_t, std::size_t> parts;
    while (!heard.empty()) {
        const auto frame = decode_frame(trim(take_until(heard, '\n')));
        if (!frame) continue;
        parts[frame->index] = frame->payload.size();
        if (frame->kind != Frame::Kind::more && frame->kind != Frame::Kind::last_part) continue;
        std::size_t size = 0;
        for (const auto& [index, part_size] : std::exchange(parts, {})) size += part_size;
        longest = std::max(longest, size);
    }
    return longest;
}

TEST(Link, ALongReplyComesInPagesOfUnder2Kb) {
    auto channel = std::make_unique<TappedChannel>();
    const TappedChannel& line = *channel;
    link::Device device(std::move(channel));
    EXPECT_GT(device.cases().size(), 800U);
    EXPECT_EQ(device.measure({"crypto.hash.md5/16", "mbedtls", ""}, 1000).samples.size(), 1000U);
    EXPECT_THAT(longest_page(line.heard), AllOf(testing::Gt(1000U), testing::Le(2000U)));
}

TEST(Link, AToolThatLeavesInMidReplyDoesNotHoldUpTheNext) {
    auto channel = start_device();
    link::Exchange(*channel).request("hello 0", 60s);
    channel->write(encode({.sequence = 7, .payload = "cases"}));
    std::string heard;
    ASSERT_TRUE(eventually(
        [&] { return (heard += channel->read(10ms)).find("@M0007") != std::string::npos; }));
    EXPECT_GT(link::Device(std::move(channel)).cases().size(), 800U);
}

TEST(Link, TheToolsRowsTakeNoMemoryOnTheDevice) {
    link::Device device(start_device());
    const std::vector<link::CaseEntry> cases = device.cases();
    device.measure(cases.front(), 3);
    const std::int64_t before = device.heap_level();
    for (const link::CaseEntry& entry : cases) {
        if (entry.id.starts_with("crypto.hash.md5")) device.measure(entry, 3);
    }
    EXPECT_EQ(device.heap_level(), before);
}

TEST(Link, ARepeatedRequestGetsTheSameSamplesAndNoSecondMeasurement) {
    auto channel = std::make_unique<TappedChannel>();
    TappedChannel& line = *channel;
    link::Device device(std::move(channel));
    device.measure({"crypto.hash.md5/16", "mbedtls", ""}, 11);
    // Its first copy alone: on a busy PC the tool has itself asked twice.
    const std::string number = line.last_request.substr(2, 4);
    const std::size_t start = line.heard.find("@P" + number);
    const std::size_t end = line.heard.find('\n', line.heard.find("@L" + number));
    const std::string reply = line.heard.substr(start, end - start);
    line.heard.clear();
    line.write(std::string(line.last_request));
    EXPECT_TRUE(eventually(
        [&] { return line.read(10ms), line.heard.find(reply) != std::string::npos; }, 10s));
}

}  // namespace
}  // namespace espbench::test
