// Every call that the tool makes to the operating system, beyond the standard library and Asio.
// The build picks the os_*.cpp of its system. A call that fails throws std::system_error.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace espbench::os {

#if defined(_WIN32)
using Handle = void*;
using Socket = std::uintptr_t;
inline constexpr bool kIsWindows = true;
#else
using Handle = int;
using Socket = int;
inline constexpr bool kIsWindows = false;
#endif

// What outlives a run, and what can be made again: under $XDG_STATE_HOME and $XDG_CACHE_HOME, or
// %LOCALAPPDATA%. They may not exist yet.
std::filesystem::path state_folder();
std::filesystem::path cache_folder();
std::filesystem::path own_executable();

// Empty if the variable is not set.
std::string environment(const char* name);

// A new, empty file that nobody but this user could ever open.
void create_private_file(const std::filesystem::path& path);
// Renames a file or a folder, in one step. A file at `target` is replaced.
void replace(const std::filesystem::path& draft, const std::filesystem::path& target);

// A full disk, or a quota or a limit on the size of files.
bool means_no_room(std::error_code error);

// While it lives, the standard streams pass bytes unchanged, and a terminal takes them as UTF-8
// with ANSI escapes.
class StandardStreams {
public:
    StandardStreams();
    StandardStreams(const StandardStreams&) = delete;
    StandardStreams& operator=(const StandardStreams&) = delete;
    ~StandardStreams();

private:
    struct Saved;
    std::unique_ptr<Saved> saved_;
};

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

// Keeps other processes out of a folder. It throws once `patience` has passed.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder,
                        std::chrono::seconds patience = std::chrono::minutes(1));
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    Handle handle_;
};

// A file that one process at a time can hold, and that goes with the object. It throws at once,
// with device_or_resource_busy, if another holds it.
class LockFile {
public:
    explicit LockFile(std::filesystem::path path);
    LockFile(const LockFile&) = delete;
    LockFile& operator=(const LockFile&) = delete;
    ~LockFile();

private:
    std::filesystem::path path_;
    Handle handle_{};
};

// Lets a listener have a port whose last connections are still closing, but not one that is in use.
void allow_quick_restart(Socket listener);

// Sends the TCP acknowledgement that the system is holding back, where the system allows that.
void acknowledge_now(Socket socket);

// A server that the tool starts must not hold a board's line open after the tool has closed it.
void keep_from_children(Socket line);

// Opening a port raises DTR and RTS together, which no board minds unless RTS is wired straight to
// its reset.
enum class ModemLines : std::uint8_t {
    // RTS and then DTR, because on the usual circuit RTS by itself holds the chip in reset.
    lower,
    // Even after the port is closed. An S2's USB console restarts when RTS falls, and does so into
    // the boot loader if DTR is still up.
    keep_raised
};
// Takes a serial port for this process alone, with one stop bit and no flow control.
void claim_serial_port(Handle port, ModemLines lines);

// Pulses RTS with DTR low, which resets a chip on the usual circuit and on its own USB.
void reset_through_serial_port(Handle port);

enum class Refusal : std::uint8_t { busy, not_in_group, other };
// Why a serial port could not be opened or claimed.
Refusal serial_refusal(std::error_code error);

// The processor that runs this thread. Nothing where a thread cannot be tied to one.
std::optional<int> present_processor();

// While it lives, this thread keeps to `processor`, and on waking it lets the running thread finish
// its turn. Threads and programs that it starts meanwhile do both for good. With no processor, or
// if the system refuses, nothing changes.
class ProcessorTie {
public:
    explicit ProcessorTie(std::optional<int> processor);
    ProcessorTie(const ProcessorTie&) = delete;
    ProcessorTie& operator=(const ProcessorTie&) = delete;
    ~ProcessorTie();

private:
    struct Saved;
    std::unique_ptr<Saved> saved_;
};

// A program whose standard input and output are pipes. It does not see the terminal's Ctrl-C, and
// ends with this object. Windows has none of the programs that need this, and refuses.
class ChildProcess {
public:
    ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    // The caller closes both.
    [[nodiscard]] Handle input() const { return input_; }
    [[nodiscard]] Handle output() const { return output_; }

    // Gives its main thread the tie that this thread has now, or none.
    void share_tie() const;

private:
    int id_ = 0;
    Handle input_{};
    Handle output_{};
};

// Runs a program to its end, and returns its exit status. All that it prints goes to `log`, or else
// to standard error. It throws RunAborted at the deadline and on Ctrl-C.
int run(const std::vector<std::string>& command, std::chrono::seconds patience,
        const std::filesystem::path& log = {});

// The first executable file of that name on PATH, or in the system's folder for daemons. On Windows
// that is NAME.exe.
std::optional<std::filesystem::path> find_program(const std::string& name);

// A server that writes to `log`. It ends with this object, and with this process even if that is
// killed. Windows refuses.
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
