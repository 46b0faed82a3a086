#include "support/process.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace espbench::test {

TemporaryFolder::TemporaryFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "espbench-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

const TemporaryFolder& state_home() {
    static const TemporaryFolder folder;
    setenv("XDG_STATE_HOME", folder.path().c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
    return folder;
}

Process::Process(const Command& command) {
    state_home();
    std::signal(SIGPIPE, SIG_IGN);
    Command words = command;
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (folder_ / "out").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (folder_ / "err").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int code =
        posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    input_ = ends[1];
    if (code != 0) throw std::runtime_error("cannot start " + command[0] + "; try 'make test'");
}

Process::~Process() {
    if (input_ >= 0) close(input_);
    if (id_ == 0) return;
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::type(const std::string& text) const {
    if (write(input_, text.data(), text.size()) != std::ssize(text)) {
        throw std::runtime_error("the program has stopped reading: " + err());
    }
}

void Process::signal(int number) const {
    kill(id_, number);
}

std::string Process::out() const {
    return slurp(folder_ / "out");
}

std::string Process::err() const {
    return slurp(folder_ / "err");
}

bool Process::await_output(const std::string& text, std::chrono::seconds deadline) const {
    return eventually([&] { return (out() + err()).find(text) != std::string::npos; }, deadline);
}

Finished Process::finish(std::chrono::seconds deadline) {
    close(std::exchange(input_, -1));
    int status = 0;
    if (!eventually([&] { return waitpid(id_, &status, WNOHANG) != 0; }, deadline)) {
        throw std::runtime_error("the program did not end in time: " + out() + err());
    }
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Finished run(const Command& command, const std::string& input) {
    Process process(command);
    process.type(input);
    return process.finish();
}

std::string in_project(const std::string& path) {
    return ESPBENCH_SOURCE_DIR "/" + path;
}

std::string built(const std::string& program) {
    return ESPBENCH_BIN_DIR "/" + program;
}

Command espbench(Command arguments) {
    arguments.insert(arguments.begin(), built("espbench"));
    return arguments;
}

bool eventually(const std::function<bool()>& condition, std::chrono::seconds deadline) {
    const auto end = std::chrono::steady_clock::now() + deadline;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

std::uint16_t free_port() {
    for (int attempt = 0; attempt < 100; ++attempt) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        const int tcp = socket(AF_INET, SOCK_STREAM, 0);
        const int udp = socket(AF_INET, SOCK_DGRAM, 0);
        const bool is_free = bind(tcp, generic, size) == 0 &&
                             getsockname(tcp, generic, &size) == 0 && bind(udp, generic, size) == 0;
        close(tcp);
        close(udp);
        if (is_free) return ntohs(address.sin_port);
    }
    throw std::runtime_error("no free port");
}

bool is_listening(std::uint16_t tcp_port) {
    return slurp("/proc/net/tcp").find(fmt::format(":{:04X} 00000000:0000 0A", tcp_port)) !=
           std::string::npos;
}

std::string slurp(const std::string& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

}  // namespace espbench::test
