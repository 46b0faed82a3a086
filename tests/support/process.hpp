// Running real programs from a test.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace espbench::test {

using namespace std::chrono_literals;
using Command = std::vector<std::string>;

inline Command operator+(Command first, const Command& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

// A folder that goes with the object.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::string operator/(const std::string& name) const { return path_ / name; }
    [[nodiscard]] std::string path() const { return path_; }

private:
    std::filesystem::path path_;
};

struct Finished {
    int status = 0;  // The exit status, or 128 and the signal.
    std::string out;
    std::string err;
};

// A running program, in a process group that is killed with the object. Its state folder
// (XDG_STATE_HOME) is state_home().
class Process {
public:
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void type(const std::string& text) const;
    void signal(int number) const;
    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] std::string out() const;
    [[nodiscard]] std::string err() const;
    // Whether `text` appears on either output in time.
    [[nodiscard]] bool await_output(const std::string& text,
                                    std::chrono::seconds deadline = 60s) const;
    // Closes its input and waits for it. Passing the deadline throws.
    Finished finish(std::chrono::seconds deadline = 300s);

private:
    TemporaryFolder folder_;
    int id_ = 0;
    int input_ = -1;
};

Finished run(const Command& command, const std::string& input = "");

// The path of a file of the project.
std::string in_project(const std::string& path);
// The path of a program of this build, and the tool with arguments.
std::string built(const std::string& program);
Command espbench(Command arguments);

// Private to this test process. Calling it also sets XDG_STATE_HOME.
const TemporaryFolder& state_home();

// Polls until `condition` holds. Returns false at the deadline.
bool eventually(const std::function<bool()>& condition, std::chrono::seconds deadline = 60s);

// A port of the loopback address that is free now, for TCP and UDP.
std::uint16_t free_port();
// Whether some process listens there, found without connecting to it.
bool is_listening(std::uint16_t tcp_port);

std::string slurp(const std::string& path);

}  // namespace espbench::test
