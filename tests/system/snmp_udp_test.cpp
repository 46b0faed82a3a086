// The UDP cases: with the real lab, and with one whose path loses or alters datagrams.
#include <array>
#include <functional>
#include <thread>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/write.hpp>
#include <fmt/core.h>

#include "core/lab_ports.hpp"
#include "lab/snmp_manager.hpp"
#include "results/json.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

namespace espbench::test {
namespace {

using asio::ip::tcp;
using asio::ip::udp;
using lab::snmp::Data;

// The lab's real manager, behind a path that sees each datagram of either direction, numbered from
// 1, and loses those that it empties. Its control service only tells the time, once.
class FaultyLab {
public:
    using Path = std::function<void(int number, Data& datagram)>;

    explicit FaultyLab(Path path) : path_(std::move(path)) {
        for (std::error_code error = asio::error::address_in_use; error;) {
            block_ = free_port();
            socket_ = udp::socket(context_, udp::v4());
            socket_.bind({loopback_, lab_port(block_, LabService::snmp)}, error);
        }
        control_ = tcp::acceptor(context_, {loopback_, block_});
        accept();
        receive();
        thread_ = std::jthread([this] { context_.run(); });
    }
    FaultyLab(const FaultyLab&) = delete;
    FaultyLab& operator=(const FaultyLab&) = delete;
    ~FaultyLab() { context_.stop(); }

    [[nodiscard]] results::Row measure(const std::string& id) const {
        const std::string output =
            run({built("espbench-device")},
                fmt::format("set lab 127.0.0.1:{}\nset samples 3\nrun {}\nexport json\n", block_,
                            id))
                .out;
        const std::size_t start = output.rfind("{\"format\"");
        return results::from_json_text(output.substr(start, output.rfind('}') + 1 - start))
            .rows.back();
    }

private:
    // The first client asks for the time. The others are the link's cases, and are turned away.
    void accept() {
        control_.async_accept(client_, [this](std::error_code) {
            if (!std::exchange(has_told_time_, true)) {
                client_.read_some(asio::buffer(buffer_));
                asio::write(client_, asio::buffer(fmt::format("{}\n", std::time(nullptr))));
            }
            client_.close();
            accept();
        });
    }

    void receive() {
        socket_.async_receive_from(asio::buffer(buffer_), sender_,
                                   [this](std::error_code, std::size_t size) {
                                       Data inbound(buffer_.data(), buffer_.data() + size);
                                       path_(++count_, inbound);
                                       if (!inbound.empty()) answer(inbound);
                                       receive();
                                   });
    }

    void answer(const Data& inbound) {
        for (Data& outbound : manager_.receive(inbound, "device")) {
            path_(++count_, outbound);
            if (!outbound.empty()) socket_.send_to(asio::buffer(outbound), sender_);
        }
    }

    Path path_;
    int count_ = 0;
    bool has_told_time_ = false;
    lab::snmp::Manager manager_;
    asio::io_context context_;
    asio::ip::address loopback_ = asio::ip::address_v4::loopback();
    std::uint16_t block_ = 0;
    tcp::acceptor control_{context_};
    tcp::socket client_{context_};
    udp::socket socket_{context_};
    udp::endpoint sender_;
    std::array<std::uint8_t, 2048> buffer_{};
    std::jthread thread_;
};

TEST(SnmpUdp, RunMeasuresTheWholeSection) {
    const Finished finished = run(espbench({"run", "snmp", "--quick"}));
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, AllOf(HasSubstr("snmp.udp.sha256.aes128.throughput"),
                                    HasSubstr("42 ok, 0 skipped, 0 failed")));
}

// Discovery takes four datagrams, and so does each order of one request.
TEST(SnmpUdp, ALossAtAnyStepIsMadeGoodAndTheRowSaysSo) {
    for (int lost = 1; lost <= 8; ++lost) {
        const FaultyLab lab([&](int number, Data& datagram) {
            if (number == lost) datagram.clear();
        });
        const results::Row row = lab.measure("snmp.udp.sha256.aes128.latency");
        EXPECT_EQ(row.status, Outcome::ok) << lost << ": " << row.reason;
        EXPECT_THAT(row.conditions, testing::Contains(testing::Key("timeouts"))) << lost;
    }
}

TEST(SnmpUdp, OneWrongReplyInTheMiddleFailsTheRow) {
    const FaultyLab lab([](int number, Data& datagram) {
        const bool is_reply = text_of(datagram).ends_with(kSnmpDescription);
        if (is_reply && number > 300 && number < 310) datagram.back() ^= 1U;
    });
    const results::Row row = lab.measure("snmp.udp.noauth.throughput");
    EXPECT_EQ(row.status, Outcome::failed);
    EXPECT_THAT(row.reason, HasSubstr("the manager has refused a reply"));
}

TEST(SnmpUdp, AVerdictThatFallsShortFailsTheRow) {
    const FaultyLab lab([](int /*number*/, Data& datagram) {
        auto verdict = from_datagram<SnmpVerdict>(datagram);
        if (!verdict || verdict->verified == 0) return;
        --verdict->verified;
        std::ranges::copy(to_datagram(*verdict), datagram.begin());
    });
    EXPECT_THAT(lab.measure("snmp.udp.noauth.throughput").reason, HasSubstr("not verified every"));
}

}  // namespace
}  // namespace espbench::test
