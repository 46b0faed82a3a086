#include "lab/broker.hpp"

#include <fmt/core.h>

#include "lab/programs.hpp"
#include "support/files.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;

// Files are named from the broker's folder, so that no path of the user's is read as a setting.
// "user" matters only to root, whose broker would otherwise lose the right to read its key.
constexpr const char* kConfiguration = R"(user root
log_dest stderr
connection_messages false
set_tcp_nodelay true
max_packet_size 4096
memory_limit 16777216
allow_anonymous true
acl_file topics.acl

listener {} {}
max_connections 500
certfile server.pem
keyfile server.key
ciphers ECDHE-RSA-AES128-GCM-SHA256
)";

}  // namespace

// A folder to a port, so that labs which run at once do not share one.
Broker::Broker(const Pki& pki, const std::string& listen, std::uint16_t port) {
    if (os::kIsWindows) {
        problem_ = "espbench.exe cannot run mosquitto. For the MQTT rows, run espbench on Linux.";
        return;
    }
    const auto program = find_server({"mosquitto"});
    if (!program) {
        problem_ = "mosquitto was not found. Install mosquitto 2, or run 'make build'.";
        return;
    }
    const fs::path folder = os::state_folder() / fmt::format("mqtt-{}", port);
    fs::create_directories(folder);
    const auto write = [&](const char* name, const std::string& content) {
        write_file(folder / name, content, Secrecy::owner_only);
        return folder / name;
    };
    const Identity& server = pki.server("rsa2048");
    write("server.pem", to_pem(server.chain));
    write("server.key", to_pem(server.key.get()));
    write("topics.acl", "topic readwrite espbench/#\n");
    write("mosquitto.conf", fmt::format(kConfiguration, port, listen));
    const fs::path log = write("mosquitto.log", "");

    daemon_.emplace(
        std::vector<std::string>{"/bin/sh", "-c", R"(cd "$0" && exec "$1" -c mosquitto.conf)",
                                 folder.string(), program->string()},
        log);
    if (await_readiness(*daemon_, log, " running")) return;
    problem_ = fmt::format("mosquitto did not start. Its log is '{}'.", log.string());
    daemon_.reset();
}

}  // namespace espbench::lab
