#include "lab/radius.hpp"

#include <chrono>
#include <thread>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <fmt/format.h>

#include "support/files.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto kStartDeadline = 30s;
constexpr std::uintmax_t kMaxLogSize = 1U << 20U;

struct Installation {
    std::vector<std::string> command;
    fs::path libraries{};
};

// Set-up's copy comes first, because it is the version that the tests have run against.
std::optional<Installation> find_freeradius() {
    const fs::path unpacked =
        (os::own_executable().parent_path() / "../../.deps/freeradius/usr").lexically_normal();
    if (const fs::path program = unpacked / "sbin/freeradius"; fs::exists(program)) {
        const fs::path libraries = unpacked / "lib/freeradius";
        return Installation{{"env", "LD_LIBRARY_PATH=" + libraries.string(), program.string(), "-D",
                             (unpacked / "share/freeradius").string()},
                            libraries};
    }
    for (const char* name : {"freeradius", "radiusd"}) {
        if (const auto program = os::find_program(name)) return Installation{{program->string()}};
    }
    return std::nullopt;
}

}  // namespace

// A folder to a port, so that labs which run at once do not share one.
RadiusServer::RadiusServer(const Pki& pki, RadiusPlan plan)
    : plan_(std::move(plan)), folder_(os::state_folder() / fmt::format("radius-{}", plan_.port)) {
    std::optional<Installation> found = find_freeradius();
    if (found) plan_.libraries = found->libraries;
    write_radius_folder(folder_, pki, plan_);
    if (!found) {
        problem_ = "FreeRADIUS was not found. Run 'make build', or install FreeRADIUS 3.2.";
        return;
    }
    const fs::path log = folder_ / "freeradius.log";
    write_file(log, "", Secrecy::owner_only);
    found->command.insert(found->command.end(), {"-f", "-l", "stdout", "-d", folder_.string()});
    daemon_.emplace(found->command, log);
    problem_ = await_start(log);
    if (!problem_.empty()) daemon_.reset();
}

std::string RadiusServer::await_start(const fs::path& log) {
    const auto deadline = std::chrono::steady_clock::now() + kStartDeadline;
    while (daemon_->is_running() && std::chrono::steady_clock::now() < deadline) {
        if (read_file(log, kMaxLogSize).find("Ready to process requests") != std::string::npos)
            return "";
        std::this_thread::sleep_for(10ms);
    }
    if (read_file(log, kMaxLogSize).find("Address already in use") != std::string::npos)
        return fmt::format("another program has UDP port {}, so FreeRADIUS did not start.",
                           plan_.port);
    return fmt::format("FreeRADIUS did not start. Its log is '{}'.", log.string());
}

bool is_udp_port_taken(const std::string& address, std::uint16_t port) {
    asio::io_context context;
    asio::ip::udp::socket socket(context, asio::ip::udp::v4());
    std::error_code error;
    socket.bind({asio::ip::make_address_v4(address), port}, error);
    return error == asio::error::address_in_use;
}

}  // namespace espbench::lab
