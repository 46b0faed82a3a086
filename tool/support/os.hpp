// Every call that the tool makes to the operating system, beyond the standard library and Asio.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace espbench::os {

#if defined(_WIN32)
using Handle = void*;
#else
using Handle = int;
#endif

// Where the tool keeps what outlives a run: $XDG_STATE_HOME/espbench. It may not exist yet.
std::filesystem::path state_folder();
std::filesystem::path own_executable();

// From here on Ctrl-C and a request to terminate only make interrupted() true.
void catch_interrupts();
bool interrupted();

bool stderr_is_terminal();

// An IPv4 address of this PC that is up and is not loopback. Values are in host order.
struct LocalAddress {
    std::uint32_t address;
    std::uint32_t netmask;
};
std::vector<LocalAddress> local_addresses();

// Keeps other processes out of a folder. It throws after a minute's wait.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    Handle handle_;
};

// Sends the TCP acknowledgement that the system is holding back, where the system allows that.
void acknowledge_now(Handle socket);

// Takes a serial port for this process alone, and lets the board run. On the usual reset circuit
// RTS by itself holds the chip in reset and DTR by itself selects the boot loader.
void claim_serial_port(Handle port);

// A program whose standard input and output are pipes. It does not see the terminal's Ctrl-C, and
// ends with this object.
class ChildProcess {
public:
    ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    // The caller closes both.
    [[nodiscard]] Handle input() const { return input_; }
    [[nodiscard]] Handle output() const { return output_; }

private:
    int id_ = 0;
    Handle input_{};
    Handle output_{};
};

// The first executable file of that name on PATH, or in the system's folder for daemons.
std::optional<std::filesystem::path> find_program(const std::string& name);

// A server that writes to `log`. It ends with this object, and with this process even if that is
// killed.
class Daemon {
public:
    Daemon(const std::vector<std::string>& command, const std::filesystem::path& log);
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;
    ~Daemon();

    [[nodiscard]] bool is_running() const;

private:
    ChildProcess keeper_;
};

// Standard input, a key at a time and with no echo where it is a terminal.
class Keyboard {
public:
    Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    [[nodiscard]] bool is_terminal() const { return saved_mode_ != nullptr; }
    // What has been typed, perhaps nothing yet. No value means that input has ended.
    static std::optional<std::string> read();

private:
    struct Mode;
    std::unique_ptr<Mode> saved_mode_;
};

}  // namespace espbench::os
