#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "support/os.hpp"

namespace espbench::os {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t interrupt_seen = 0;

[[noreturn]] void fail(int code) {
    throw std::system_error(code, std::generic_category());
}

std::array<int, 2> make_pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) fail(errno);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return ends;
}

// A shell runs the daemon, and stops it when the shell's input closes: no portable call ties a
// child's life to its parent's.
std::vector<std::string> keeper_arguments(const std::vector<std::string>& command,
                                          const fs::path& log) {
    std::vector<std::string> arguments{
        "-c",
        R"(exec 3<&0 2>"$0"; "$@" >&2 3<&- & daemon=$!; )"
        R"({ read -r _ <&3; kill $daemon; } >&2 & wait $daemon; kill $! 2>&-)",
        log.string()};
    arguments.insert(arguments.end(), command.begin(), command.end());
    return arguments;
}

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment.
fs::path state_folder() {
    const char* state = std::getenv("XDG_STATE_HOME");
    if (state != nullptr && *state == '/') return fs::path(state) / "espbench";
    const char* home = std::getenv("HOME");
    return fs::path(home != nullptr ? home : ".") / ".local/state/espbench";
}

std::optional<fs::path> find_program(const std::string& name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(std::string(path != nullptr ? path : "") + ":/usr/sbin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path program = fs::path(folder) / name;
        if (program.is_absolute() && access(program.c_str(), X_OK) == 0) return program;
    }
    return std::nullopt;
}
// NOLINTEND(concurrency-mt-unsafe)

fs::path own_executable() {
    return fs::canonical("/proc/self/exe");
}

void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupt_seen = 1; });
    // A peer that has gone is reported by the write that fails.
    std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen != 0;
}

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::vector<LocalAddress> local_addresses() {
    ifaddrs* list = nullptr;
    if (getifaddrs(&list) != 0) fail(errno);
    const auto value = [](const sockaddr* address) {
        return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
    };
    std::vector<LocalAddress> found;
    for (const ifaddrs* entry = list; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
        if ((entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
        found.push_back({value(entry->ifa_addr), value(entry->ifa_netmask)});
    }
    freeifaddrs(list);
    return found;
}

FolderLock::FolderLock(const fs::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (flock(handle_, LOCK_EX | LOCK_NB) != 0) {
        const int code = errno;
        if (code != EWOULDBLOCK || std::chrono::steady_clock::now() > deadline) {
            close(handle_);
            throw std::system_error(code, std::generic_category(),
                                    "cannot lock " + folder.string());
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

FolderLock::~FolderLock() {
    close(handle_);
}

void acknowledge_now([[maybe_unused]] Handle socket) {
#if defined(TCP_QUICKACK)
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
}

void claim_serial_port(Handle port) {
    if (flock(port, LOCK_EX | LOCK_NB) != 0) fail(EBUSY);
    // A pseudo-terminal has neither line, and refuses harmlessly.
    for (const int line : {TIOCM_RTS, TIOCM_DTR}) ioctl(port, TIOCMBIC, &line);
}

ChildProcess::ChildProcess(const fs::path& program, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{program.string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

    const auto [child_input, input] = make_pipe();
    const auto [output, child_output] = make_pipe();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, child_input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child_output, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int code =
        posix_spawnp(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(child_input);
    close(child_output);
    if (code != 0) {
        close(input);
        close(output);
        fail(code);
    }
    input_ = input;
    output_ = output;
}

// It has a moment to leave by itself, which it does when its input is closed.
ChildProcess::~ChildProcess() {
    for (int attempt = 0; attempt < 100; ++attempt) {
        if (waitpid(id_, nullptr, WNOHANG) != 0) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

Daemon::Daemon(const std::vector<std::string>& command, const fs::path& log)
    : keeper_("/bin/sh", keeper_arguments(command, log)) {}

Daemon::~Daemon() {
    close(keeper_.input());
    close(keeper_.output());
}

// Nothing is written to the keeper's output, which closes when the daemon has gone.
bool Daemon::is_running() const {
    pollfd output{keeper_.output(), POLLIN, 0};
    return poll(&output, 1, 0) <= 0;
}

struct Keyboard::Mode : termios {};

Keyboard::Keyboard() {
    Mode mode{};
    if (tcgetattr(STDIN_FILENO, &mode) != 0) return;
    saved_mode_ = std::make_unique<Mode>(mode);
    const tcflag_t output_flags = mode.c_oflag;
    cfmakeraw(&mode);
    mode.c_oflag = output_flags;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

Keyboard::~Keyboard() {
    if (saved_mode_) tcsetattr(STDIN_FILENO, TCSANOW, saved_mode_.get());
}

std::optional<std::string> Keyboard::read() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 0) <= 0) return "";
    std::array<char, 256> keys{};
    const ssize_t count = ::read(STDIN_FILENO, keys.data(), keys.size());
    if (count <= 0) return std::nullopt;
    return std::string(keys.data(), static_cast<std::size_t>(count));
}

}  // namespace espbench::os
