// Real peers on loopback, each from a private configuration.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lab/pki.hpp"
#include "support/process.hpp"

namespace espbench::test {

// One PKI for all tests of this build, because its RSA-4096 key takes seconds to make.
const lab::Pki& shared_pki();

// A program that listens on a TCP port.
class Server {
public:
    [[nodiscard]] std::uint16_t port() const { return port_; }
    [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port_); }
    // A file in its private folder.
    [[nodiscard]] std::string file(const std::string& name) const { return folder_ / name; }
    // Returns once it listens.
    void start(const Command& command);

private:
    TemporaryFolder folder_;
    std::uint16_t port_ = free_port();
    std::optional<Process> process_;
};

// Serves the pages /1024 and /65536, in chunks, and takes any POST to /data.
// `settings` goes into its server block.
void start_nginx(Server& server, const std::string& certificate, const std::string& key,
                 const std::string& settings);

// Demands a certificate of the shared PKI, and writes to its file "log" a line for each message.
void start_rsyslog(Server& server);

}  // namespace espbench::test
