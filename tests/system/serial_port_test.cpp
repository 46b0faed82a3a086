// What opening a serial port does to a board, and ports that come and go.
#include <optional>

#include <gmock/gmock.h>

#include "link/lasting_line.hpp"
#include "support/errors.hpp"
#include "support/simulated_board.hpp"

namespace espbench::test {
namespace {

// The changes that the tool makes to DTR and RTS, and then whether closing the port lowers them.
std::string modem_lines_with(const std::string& usb_vendor) {
    const SimulatedBoard board;
    const Finished tool =
        run(Command{"env", "LD_PRELOAD=" + built("modem-lines.so"),
                    "ASAN_OPTIONS=verify_asan_link_order=0", "USB_VENDOR=" + usb_vendor} +
            espbench({"console", "--port", board.port()}));
    EXPECT_EQ(tool.status, 0) << tool.err;
    const std::string modes = run({"stty", "--all", "--file", board.port()}).out;
    return tool.err + (modes.find("-hupcl") == std::string::npos ? "[hang up]" : "");
}

TEST(SerialPort, BehindABridgeRtsIsNeverUpAlone) {
    EXPECT_EQ(modem_lines_with("10c4"), "[lower RTS][lower DTR][hang up]");
}

TEST(SerialPort, OnNativeUsbRtsNeverFalls) {
    EXPECT_EQ(modem_lines_with("303a"), "");
}

// With no patience at all, a wait that is not renewed is over at once.
class SleepingBoard : public testing::Test {
protected:
    [[nodiscard]] std::unique_ptr<link::Channel> open(std::chrono::seconds unheard) const {
        return link::open_lasting_line(folder / "tty", 115200, link::FirstTry::must_succeed,
                                       {.away = 0s, .unheard = unheard});
    }
    void sleep_and_wake() { port.emplace(folder / "tty"); }

    TemporaryFolder folder;
    std::optional<PseudoTerminal> port{folder / "tty"};
};

TEST_F(SleepingBoard, EachReturnOfThePortRenewsTheWait) {
    const auto line = open(1h);
    for (int cycle = 0; cycle < 3; ++cycle) {
        sleep_and_wake();
        EXPECT_EQ(line->read(60s), "");
    }
    EXPECT_EQ(line->interruptions(), 3U);
    port->write("@");
    EXPECT_EQ(line->read(60s), "@");
    port.reset();
    EXPECT_THROW(line->read(60s), RunAborted);
}

TEST_F(SleepingBoard, APortThatOnlyComesAndGoesIsGivenUp) {
    const auto line = open(0s);
    sleep_and_wake();
    EXPECT_EQ(line->read(60s), "");
    sleep_and_wake();
    EXPECT_THROW(line->read(60s), RunAborted);
}

}  // namespace
}  // namespace espbench::test
