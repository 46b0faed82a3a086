// The tool with stand-ins for ESP-IDF and esptool, and a simulated board.
#pragma once

#include <atomic>

#include <gmock/gmock.h>

#include "link/device.hpp"
#include "support/simulated_board.hpp"
#include "support/stand_in_sdk.hpp"

namespace espbench::test {

class Flashing : public testing::Test {
protected:
    [[nodiscard]] Command with_sdk(const Command& command) const {
        return Command{"env", "PATH=" + folder / "bin" + ":/usr/bin:/bin"} + sdk.environment() +
               command;
    }

    [[nodiscard]] Command command(const Command& arguments) const {
        return with_sdk(espbench(arguments + Command{"--port", board.port()}));
    }

    [[nodiscard]] Finished tool(const Command& arguments) const { return run(command(arguments)); }

    // Returns its path.
    std::string file(const std::string& name, const std::string& content = "") const {
        write_bytes(folder / name, content);
        return folder / name;
    }

    [[nodiscard]] std::string flash() const { return slurp(folder / "flash.bin"); }

    [[nodiscard]] bool flash_holds(std::size_t address, const std::string& bytes) const {
        return flash().substr(address, bytes.size()) == bytes;
    }

    void expect_refusal(const Command& arguments, const std::string& advice) const {
        const std::string before = flash();
        const Finished finished = tool(arguments);
        EXPECT_EQ(finished.status, 2) << advice;
        EXPECT_THAT(finished.err, testing::HasSubstr(advice));
        EXPECT_TRUE(flash() == before) << advice;
    }

    std::atomic<bool> is_halted = false;
    SimulatedBoard board{{.is_halted = &is_halted}};
    std::string build = link::Device(link::start_host_device()).description().build;
    TemporaryFolder folder;
    StandInSdk sdk{folder.path(), build};
};

}  // namespace espbench::test
