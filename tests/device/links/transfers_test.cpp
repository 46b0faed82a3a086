// The link and ota cases against the real lab, on a network that is sound and on one that is not.
#include <filesystem>
#include <optional>
#include <regex>

#include <fmt/core.h>

#include "core/endless_pattern.hpp"
#include "device/default_provider.hpp"
#include "device/links/fixture.hpp"
#include "device/links/meddler.hpp"
#include "lab/lab.hpp"
#include "protocols/http/client.hpp"
#include "suites/links/links.hpp"
#include "suites/links/update.hpp"
#include "support/property.hpp"
#include "support/servers.hpp"

namespace espbench::test::links {
namespace {

using Way = Meddler::Way;

constexpr const char* kSustainedSend = "link.sustained.send/200000000";
constexpr const char* kSustainedReceive = "link.sustained.receive/200000000";
// Several legs, and a last one that is short and ends inside a word.
constexpr std::uint32_t kShortStream = 3'500'003;

double counter(const Row& row, std::string_view name) {
    const auto* found = std::ranges::find(row.counters, name, &NamedFigure::name);
    return found == row.counters.end() ? -1 : found->value;
}

class Links : public ::testing::Test {
protected:
    Links() {
        state_home();
        aim_at("127.0.0.1");
    }

    void aim_at(const char* address) {
        settings::begin_run();
        set("lab", fmt::format("{}:{}", address, lab.block()));
        set("ca-rsa2048", lab::to_der(shared_pki().root("rsa2048")));
    }

    void meddle(Meddler::Plan plan) {
        meddler.reset();
        meddler.emplace(lab.block(), std::move(plan));
        aim_at(Meddler::kAddress);
    }

    static void with_case(std::string_view id, CaseVisitor visitor) {
        const auto choose = [&](Case subject) {
            if (subject.effort == Effort::lengthy) subject.bytes = kShortStream;
            if (subject.id == id) visitor(subject);
        };
        Catalog catalog(choose);
        suites::link_cases(catalog);
        suites::update_cases(catalog, default_provider());
    }

    static Row measure(std::string_view id) {
        std::optional<Row> row;
        with_case(id, [&](const Case& subject) { row = run_case(subject); });
        return row.value();
    }

    lab::Lab lab{shared_pki(), "127.0.0.1", std::nullopt};
    std::optional<Meddler> meddler;
};

TEST_F(Links, AllPassThroughAMeddlerThatDoesNothing) {
    meddle({});
    for (const char* id : {"link.udp.send/64", "link.udp.send/1024", "link.chunked.send/256",
                           "link.chunked.send/1440", "link.relay/16384", "ota.http/262144",
                           kSustainedSend, kSustainedReceive}) {
        EXPECT_EQ(verdict(measure(id)), "ok") << id;
    }
}

TEST_F(Links, OneWrongBitFailsTheRow) {
    for (const auto& [id, way, reason] :
         std::initializer_list<std::tuple<const char*, Way, const char*>>{
             {"link.chunked.send/256", Way::to_lab, "the lab received other bytes"},
             {"link.chunked.send/1440", Way::to_lab, "the lab received other bytes"},
             {"link.relay/16384", Way::to_lab, "the lab received other bytes"},
             {"link.relay/16384", Way::from_lab, "the lab received other bytes"},
             {"ota.http/262144", Way::from_lab, "SHA-256 is not the image's"}}) {
        // On a kept connection this is a sample in the middle, which Steps::check would not see.
        const std::size_t place = std::string_view(id).ends_with("256")    ? 50'000
                                  : std::string_view(id).ends_with("1440") ? 100'000
                                                                           : 200'000;
        meddle(Meddler::flipping(way, place));
        EXPECT_THAT(verdict(measure(id)), AllOf(HasSubstr("failed"), HasSubstr(reason))) << id;
    }
}

TEST_F(Links, ACutStreamFailsTheRow) {
    for (const auto& [id, way] : {std::pair{"link.chunked.send/256", Way::to_lab},
                                  {"link.relay/16384", Way::to_lab},
                                  {"link.relay/16384", Way::from_lab},
                                  {"ota.http/262144", Way::from_lab}}) {
        meddle(Meddler::cutting(way, 20'000));
        EXPECT_EQ(measure(id).outcome, Outcome::failed) << id;
    }
}

TEST_F(Links, ASustainedStreamSaysWhichByteWasWrong) {
    for (const std::size_t place : {std::size_t{2'345'678}, std::size_t{kShortStream - 1}}) {
        const std::string expected =
            fmt::format("a byte arrived wrong; it broke at byte {} of {}", place, kShortStream);
        meddle(Meddler::flipping(Way::from_lab, place));
        EXPECT_THAT(verdict(measure(kSustainedReceive)), HasSubstr(expected));

        std::size_t commands = 0;
        for (std::size_t start = 0; start <= place; start += 1'000'000) {
            commands += fmt::formatted_size("check-pattern {} {}\n", start,
                                            std::min<std::size_t>(1'000'000, kShortStream - start));
        }
        meddle(Meddler::flipping(Way::to_lab, place + commands));
        EXPECT_THAT(verdict(measure(kSustainedSend)), HasSubstr(expected));
    }
}

TEST_F(Links, ASustainedStreamSaysWhereItWasCut) {
    meddle(Meddler::cutting(Way::from_lab, 1'234'567));
    EXPECT_THAT(verdict(measure(kSustainedReceive)),
                HasSubstr("closed the connection; it broke at byte 1234567 of"));

    meddle(Meddler::cutting(Way::to_lab, 1'234'567));
    const std::string said = verdict(measure(kSustainedSend));
    std::smatch bounds;
    ASSERT_TRUE(std::regex_search(said, bounds, std::regex(R"(between bytes (\d+) and (\d+))")))
        << said;
    EXPECT_LE(std::stoul(bounds[1]), 1'234'500U);
    EXPECT_GE(std::stoul(bounds[2]), 1'234'567U);
}

TEST_F(Links, ASustainedStreamNoticesABufferThatCameTwice) {
    constexpr std::uint32_t kBuffer = 16384;
    meddle({[](Way way, std::size_t offset, std::string& piece) {
        if (way == Way::to_lab || offset + piece.size() <= kBuffer) return true;
        const std::size_t kept = kBuffer - std::min<std::size_t>(offset, kBuffer);
        EndlessPattern(static_cast<std::uint32_t>(offset + kept) - kBuffer)
            .fill({reinterpret_cast<std::uint8_t*>(piece.data()) + kept, piece.size() - kept});
        return true;
    }});
    EXPECT_THAT(verdict(measure(kSustainedReceive)), HasSubstr("it broke at byte 16384 of"));
}

// The stream drips until the device has looked for Ctrl-C in the middle of it.
TEST_F(Links, ASustainedStreamKeepsTheToolWaitingAndHonoursCtrlC) {
    std::atomic<int> turns = 0;
    meddle({[&](Way way, std::size_t offset, std::string& /*piece*/) {
        if (way == Way::from_lab && offset > 0 && turns < 2) std::this_thread::sleep_for(200ms);
        return true;
    }});
    const auto between = [&]() -> Status {
        if (++turns < 2) return {};
        return Error{nullptr, "Ctrl-C", 0, Error::Kind::interrupted};
    };
    with_case(kSustainedReceive, [&](const Case& subject) {
        Bench bench(subject, {.between = between});
        EXPECT_EQ(error_of(bench.run()), "Ctrl-C");
    });
    EXPECT_EQ(turns, 2);
    meddler.reset();
}

TEST_F(Links, LostDatagramsAreMadeUpForAndReported) {
    std::atomic<int> delivered = 0;
    meddle({.datagram = [&](std::size_t index, std::string& /*datagram*/) {
        if (index % 4 == 0) return 0;
        ++delivered;
        return 1;
    }});
    const Row row = measure("link.udp.send/1024");
    ASSERT_EQ(verdict(row), "ok");
    EXPECT_NEAR(counter(row, "lost_percent"), 25, 0.5);
    EXPECT_EQ(condition(row, "lost"), "128 of 512 datagrams of 1024 B");
    // The first call and two samples, each of as many as the time is divided by.
    EXPECT_EQ(delivered, 3 * row.batch);
    meddler.reset();
}

TEST_F(Links, ADatagramThatComesTwiceDoesNotStandInForALostOne) {
    meddle({.datagram = [](std::size_t index, std::string& /*datagram*/) {
        return index % 2 == 0 ? 0 : 2;
    }});
    EXPECT_NEAR(counter(measure("link.udp.send/64"), "lost_percent"), 50, 0.5);
}

TEST_F(Links, ADamagedDatagramFailsTheRow) {
    for (const bool is_cut : {false, true}) {
        meddle({.datagram = [=](std::size_t index, std::string& datagram) {
            if (index == 300 && is_cut) datagram.pop_back();
            if (index == 300 && !is_cut) datagram.back() ^= 1;
            return 1;
        }});
        EXPECT_THAT(verdict(measure("link.udp.send/64")), HasSubstr("received other bytes"));
    }
}

TEST_F(Links, BlockedDatagramsGiveNoRate) {
    meddle({.datagram = [](std::size_t /*index*/, std::string& /*datagram*/) { return 0; }});
    EXPECT_THAT(verdict(measure("link.udp.send/64")), HasSubstr("is UDP blocked?"));
}

// NOR flash, which misbehaves as a test says.
class FlakyFlash final : public UpdateMedium, Flash {
public:
    [[nodiscard]] const char* name() const override { return "flaky"; }
    Flash& flash() override { return *this; }

    std::vector<std::uint8_t> cells = std::vector<std::uint8_t>(262144, 0);
    std::size_t erases = 0;
    std::size_t obeys_until_erase = SIZE_MAX;  // It then does nothing, and reports success.
    std::size_t fails_at_erase = SIZE_MAX;
    std::optional<std::uint32_t> stuck_cell;

private:
    [[nodiscard]] std::uint32_t size() const override { return 262144; }
    Status read(std::uint32_t offset, MutableBytes out) override {
        std::copy_n(cells.begin() + offset, out.size(), out.begin());
        if (stuck_cell && *stuck_cell - offset < out.size()) out[*stuck_cell - offset] ^= 1U;
        return {};
    }
    Status program(std::uint32_t offset, Bytes data) override {
        for (std::size_t i = 0; i < data.size() && erases <= obeys_until_erase; ++i)
            cells.at(offset + i) &= data[i];
        return {};
    }
    Status erase(std::uint32_t offset, std::uint32_t bytes) override {
        if (++erases == fails_at_erase) return failure("erasing the flash", "it is worn out");
        if (erases <= obeys_until_erase) std::fill_n(cells.begin() + offset, bytes, 0xff);
        return {};
    }
};

Row update(FlakyFlash& flash, bool is_secure = false) {
    const auto body = [&](Bench& bench) {
        return suites::measure_update(bench, default_provider(), flash, is_secure);
    };
    return run_case({0, "ota", "", "", 262144, Effort::heavy, body});
}

TEST_F(Links, AnUpdateErasesEachSectorOnceAndItsPhasesAreItsTime) {
    for (const bool is_secure : {false, true}) {
        FlakyFlash flash;
        const Row row = update(flash, is_secure);
        ASSERT_EQ(verdict(row), "ok");
        EXPECT_EQ(flash.erases, 3 * 64U);
        EXPECT_EQ(condition(row, "medium"), "flaky");
        EXPECT_EQ(condition(row, "version"), is_secure ? "TLS 1.2" : "");
        EXPECT_GT(counter(row, "bytes_received"), 262144);
        double sum = 0;
        for (const NamedFigure& phase : row.phases) sum += phase.value;
        EXPECT_LE(sum, row.summary.median * 1.001);
        for (const char* name : {"waiting", "receiving", "hashing", "erasing", "writing"})
            EXPECT_EQ(std::ranges::count(row.phases, name, &NamedFigure::name), 1) << name;
    }
}

TEST_F(Links, AnUpdateFailsOnAMediumThatDoesNotHoldIt) {
    FlakyFlash stuck;
    stuck.stuck_cell = 262143;
    EXPECT_THAT(verdict(update(stuck)), HasSubstr("other bytes; the first is byte 262143"));

    FlakyFlash keeps_the_first_image;
    keeps_the_first_image.obeys_until_erase = 64;
    EXPECT_THAT(verdict(update(keeps_the_first_image)), HasSubstr("the medium holds other bytes"));

    FlakyFlash worn;
    worn.fails_at_erase = 10;
    EXPECT_EQ(verdict(update(worn, true)), "failed: erasing the flash: it is worn out");
    EXPECT_EQ(worn.erases, 10U);
}

TEST(UpdateMedium, OnAPcItHasNoNameEvenWhileItIsWritten) {
    const TemporaryFolder folder;
    const char* usual = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe)
    const std::string restored = usual != nullptr ? usual : "/tmp";
    for (const std::string& place : {folder.path(), folder / "absent"}) {
        setenv("TMPDIR", place.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
        const auto medium = must(port::open_update_medium());
        must(medium->flash().program(4096, bytes_of("image")));
        std::array<std::uint8_t, 5> held{};
        must(medium->flash().read(4096, held));
        EXPECT_EQ(text_of(held), "image");
        EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
        if (place != folder.path()) {
            EXPECT_STREQ(medium->name(), "memory");
        }
    }
    setenv("TMPDIR", restored.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
}

// "STATUS BODY" of the lab's answer to a POST of `body`, which is in chunks already.
std::string post_chunks(std::uint16_t block, const std::string& body) {
    const auto tcp =
        must(port::connect({{127, 0, 0, 1}, lab_port(block, LabService::http)}, 30'000));
    must(tcp->write(
        bytes_of("POST /pattern/0 HTTP/1.1\r\nTransfer-Encoding: Chunked\r\n\r\n" + body)));
    std::string receipt;
    const auto response =
        must(http::read_response(*tcp, [&](Bytes piece) { receipt += text_of(piece); }));
    return fmt::format("{} {}", response.status, receipt);
}

TEST_F(Links, TheLabUndoesAnyChunking) {
    EXPECT_TRUE(rc::check([&] {
        const auto sizes =
            *rc::gen::container<std::vector<std::size_t>>(rc::gen::inRange<std::size_t>(1, 5000));
        EndlessPattern pattern;
        std::string body;
        for (const std::size_t size : sizes) {
            std::vector<std::uint8_t> data(size);
            pattern.fill(data);
            body +=
                fmt::format("{:X}{}\r\n{}\r\n", size, size % 3 == 0 ? ";a=b" : "", text_of(data));
        }
        body += *rc::gen::element("0\r\n\r\n", "000\r\nTrailer: x\r\n\r\n");
        RC_ASSERT(post_chunks(lab.block(), body) ==
                  fmt::format("200 {0} {0} {1}", pattern.position(), sizes.size()));
    }));
}

TEST_F(Links, TheLabRefusesChunksThatAreMalformedOrTooMuch) {
    EXPECT_EQ(post_chunks(lab.block(), "2\r\nab\r\n0\r\n\r\n"), "200 0 2 1");
    for (const char* body : {"\r\n", "x\r\n", "-1\r\n", "1\r\nabc", "10000000000000000\r\n"})
        EXPECT_EQ(post_chunks(lab.block(), body), "400 ") << body;
    for (const char* body : {"100001\r\n", "1\r\na\r\nffffffffffffffff\r\n"})
        EXPECT_EQ(post_chunks(lab.block(), body), "413 ") << body;
}

}  // namespace
}  // namespace espbench::test::links
