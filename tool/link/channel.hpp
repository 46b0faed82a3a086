// A line to a device's console: a serial port, a TCP connection or a child process.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/owned.hpp"
#include "support/errors.hpp"

namespace espbench::link {

// The device has hung, or its program has ended. A reset may bring it back.
class DeviceStuck : public RunAborted {
public:
    using RunAborted::RunAborted;
};

// Its functions throw RunAborted when the line is gone.
class Channel : public Interface {
public:
    // What arrives first within `timeout`; empty if nothing does.
    virtual std::string read(std::chrono::milliseconds timeout) = 0;
    virtual void write(std::string_view bytes) = 0;
    // How often the line has gone and come back.
    [[nodiscard]] virtual unsigned interruptions() const { return 0; }
    // Restarts the device, if the line can. Whether it did shows only in what it says next.
    virtual void reset() {}
    // The device is a child process, so a reset is sure and takes no time.
    [[nodiscard]] virtual bool is_a_program() const { return false; }
    // If it is, it gets the os::ProcessorTie that this thread has now, or none.
    virtual void share_tie() {}
};

enum class Ports : std::uint8_t { all, usb };
std::vector<std::string> serial_ports(Ports which);
bool is_tcp_port(const std::string& port);

// These throw BadInput, with what to try.

// Turns "auto" into the one USB serial port of this PC.
std::string resolve_port(const std::string& port);

// `port` is a serial device or "tcp://HOST:PORT".
std::unique_ptr<Channel> open_port(const std::string& port, unsigned baud_rate);

// The three functions below need it, and only a tool that is built for Linux has it.
void require_linux_port();
// The Linux port, which lies beside the tool.
std::unique_ptr<Channel> start_host_device();
// Another program that is built with the Linux port.
std::unique_ptr<Channel> start_program(const std::filesystem::path& program);
// An rv32 image, in QEMU.
std::unique_ptr<Channel> start_rv32_device(const std::filesystem::path& image);

}  // namespace espbench::link
