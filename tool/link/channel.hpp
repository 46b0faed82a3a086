// A line to a device's console: a serial port, a TCP connection or a child process.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "core/owned.hpp"

namespace espbench::link {

// Both functions throw RunAborted when the line is gone.
class Channel : public Interface {
public:
    // What arrives first within `timeout`; empty if nothing does.
    virtual std::string read(std::chrono::milliseconds timeout) = 0;
    virtual void write(std::string_view bytes) = 0;
};

// These throw BadInput, with what to try.

// `port` is a serial device or "tcp://HOST:PORT".
std::unique_ptr<Channel> open_port(const std::string& port, unsigned baud_rate);
// The Linux port, which lies beside the tool.
std::unique_ptr<Channel> start_host_device();

}  // namespace espbench::link
