#include "lab/broker.hpp"

#include <array>
#include <vector>

#include <fmt/core.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "core/bytes.hpp"
#include "core/lab_ports.hpp"
#include "lab/programs.hpp"
#include "lab/secrets.hpp"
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
allow_anonymous {}
password_file passwords
acl_file topics.acl

listener {} {}
max_connections 500
certfile server.pem
keyfile server.key
ciphers ECDHE-RSA-AES128-GCM-SHA256
)";

// The first rule is for a client with no name.
constexpr const char* kRights = "topic readwrite espbench/#\nuser {}\ntopic readwrite espbench/#\n";

std::string in_base64(Bytes bytes) {
    std::vector<unsigned char> text(bytes.size() / 3 * 4 + 5);
    const int size = EVP_EncodeBlock(text.data(), bytes.data(), static_cast<int>(bytes.size()));
    return {text.begin(), text.begin() + size};
}

// mosquitto's salted SHA-512. The password is random, and a slow hash would show in mqtt.connect.
std::string password_line(const std::string& password) {
    constexpr std::string_view kSalt = "espbench-lab";
    const std::string salted = password + std::string(kSalt);
    std::array<unsigned char, SHA512_DIGEST_LENGTH> hash{};
    checked(SHA512(bytes_of(salted).data(), salted.size(), hash.data()));
    return fmt::format("{}:$6${}${}\n", kMqttUser, in_base64(bytes_of(kSalt)), in_base64(hash));
}

}  // namespace

std::string Broker::password(const Pki& pki) {
    return derived_secret(pki, setting::kMqttPassword);
}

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
    write("topics.acl", fmt::format(kRights, kMqttUser));
    write("passwords", password_line(password(pki)));
    write("mosquitto.conf", fmt::format(kConfiguration, listen.starts_with("127."), port, listen));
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
