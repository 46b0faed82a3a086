#include <array>
#include <atomic>
#include <climits>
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
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "ports/posix/xdg.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
extern char** environ;
#endif

namespace espbench::os {
namespace {

namespace fs = std::filesystem;

std::atomic<int> interrupt_seen = 0;

[[noreturn]] void fail(int code) {
    throw std::system_error(code, std::generic_category());
}

std::array<int, 2> make_pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) fail(errno);
    for (const int end : ends) keep_from_children(end);
    return ends;
}

// The result points into `words`.
std::vector<char*> as_argv(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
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

fs::path state_folder() {
    return xdg::state_folder();
}

fs::path cache_folder() {
    return xdg::cache_folder();
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing changes it.
    return value != nullptr ? value : "";
}

std::optional<fs::path> find_program(const std::string& name) {
    std::istringstream folders(environment("PATH") + ":/usr/sbin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path program = fs::path(folder) / name;
        if (program.is_absolute() && access(program.c_str(), X_OK) == 0) return program;
    }
    return std::nullopt;
}

fs::path own_executable() {
#if defined(__APPLE__)
    std::array<char, PATH_MAX> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return fs::canonical(path.data());
#else
    return fs::canonical("/proc/self/exe");
#endif
}

void create_private_file(const fs::path& path) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) fail(errno);
    close(file);
}

void replace(const fs::path& draft, const fs::path& target) {
    // Or a power cut could leave the name on an empty file. Not every file system can do this.
    if (const int descriptor = open(draft.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    fs::rename(draft, target);
}

bool means_no_room(std::error_code error) {
    return error.value() == ENOSPC || error.value() == EDQUOT || error.value() == EFBIG;
}

// They are like that already.
struct StandardStreams::Saved {};
StandardStreams::StandardStreams() = default;
StandardStreams::~StandardStreams() = default;

void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupt_seen = 1; });
    // A peer that has gone, or a file that may not grow, is reported by the write that fails.
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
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

FolderLock::FolderLock(const fs::path& folder, std::chrono::seconds patience)
    : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (flock(handle_, LOCK_EX | LOCK_NB) != 0) {
        const int code = errno;
        if (code != EWOULDBLOCK || interrupted() || std::chrono::steady_clock::now() > deadline) {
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

LockFile::LockFile(fs::path path) : path_(std::move(path)) {
    for (;; close(handle_)) {
        handle_ = open(path_.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (handle_ < 0) fail(errno);
        // A file system with no locks refuses in another way, and is used without.
        if (flock(handle_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(handle_);
            fail(EBUSY);
        }
        // The last holder may have removed it since it was opened.
        struct stat held{};
        if (fstat(handle_, &held) != 0 || held.st_nlink != 0) return;
    }
}

LockFile::~LockFile() {
    unlink(path_.c_str());
    close(handle_);
}

void allow_quick_restart(Socket listener) {
    const int on = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

void acknowledge_now([[maybe_unused]] Socket socket) {
#if defined(TCP_QUICKACK)
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
}

void keep_from_children(Socket line) {
    fcntl(line, F_SETFD, FD_CLOEXEC);
}

void claim_serial_port(Handle port, ModemLines lines) {
    keep_from_children(port);
    if (flock(port, LOCK_EX | LOCK_NB) != 0) fail(EBUSY);
    termios mode{};
    if (tcgetattr(port, &mode) != 0) fail(errno);
    mode.c_cflag &= ~static_cast<tcflag_t>(CSTOPB | CRTSCTS);
    mode.c_iflag &= ~static_cast<tcflag_t>(IXON | IXOFF);
    if (lines == ModemLines::keep_raised) mode.c_cflag &= ~static_cast<tcflag_t>(HUPCL);
    if (tcsetattr(port, TCSANOW, &mode) != 0) fail(errno);
    if (lines == ModemLines::keep_raised) return;
    // A pseudo-terminal has neither line, and refuses harmlessly.
    for (const int line : {TIOCM_RTS, TIOCM_DTR}) ioctl(port, TIOCMBIC, &line);
}

void reset_through_serial_port(Handle port) {
    const int dtr = TIOCM_DTR;
    const int rts = TIOCM_RTS;
    ioctl(port, TIOCMBIC, &dtr);
    ioctl(port, TIOCMBIS, &rts);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    ioctl(port, TIOCMBIC, &rts);
}

Refusal serial_refusal(std::error_code error) {
    if (error.value() == EACCES) return Refusal::not_in_group;
    return error.value() == EBUSY ? Refusal::busy : Refusal::other;
}

ChildProcess::ChildProcess(const fs::path& program, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{program.string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const std::vector<char*> pointers = as_argv(words);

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

// It stays in our process group, so that sudo can ask for a password.
int run(const std::vector<std::string>& command, std::chrono::seconds patience,
        const fs::path& log) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!log.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(),
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666);
    }
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    std::vector<std::string> words = command;
    pid_t id = 0;
    const int code =
        posix_spawnp(&id, words[0].c_str(), &actions, nullptr, as_argv(words).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) throw std::system_error(code, std::generic_category(), "cannot run " + words[0]);

    const auto deadline = std::chrono::steady_clock::now() + patience;
    int status = 0;
    while (waitpid(id, &status, WNOHANG) == 0) {
        if (interrupted() || std::chrono::steady_clock::now() > deadline) {
            kill(id, SIGTERM);
            throw RunAborted(interrupted() ? "interrupted" : words[0] + " did not finish in time");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (interrupted()) throw RunAborted("interrupted");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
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
