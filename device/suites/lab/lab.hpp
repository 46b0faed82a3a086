// How a case finds the lab, and the credentials that the tool has left on the device.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/bench.hpp"
#include "core/lab_ports.hpp"
#include "core/network.hpp"
#include "core/settings.hpp"

namespace espbench::suites {

// How long one read, write or connection may wait.
std::uint32_t network_timeout_ms();

struct Peer {
    settings::TextValue host;  // As the setting spells it.
    Endpoint endpoint;
};

// Joins the network and resolves a setting of the form HOST:PORT. Empty if there is no such
// setting.
Result<std::optional<Peer>> find_peer(const char* setting_name);

class Lab {
public:
    // The first call of a run checks that the lab answers, and sets the clock from it if need be.
    // If it does not answer, that call says what to do, and later ones fail at once.
    static Result<Lab> find(Bench& bench);

    // The name or address that its server certificates are for.
    [[nodiscard]] const char* host() const { return peer_.host.c_str(); }
    [[nodiscard]] Endpoint endpoint(LabService service) const {
        return {peer_.endpoint.address, lab_port(peer_.endpoint.port, service)};
    }
    [[nodiscard]] Result<Owned<Stream>> connect(LabService service) const;

private:
    explicit Lab(const Peer& peer) : peer_(peer) {}

    Peer peer_;
};

// Sends a command of the lab's control service, and reads the number that answers it.
Status send_command(Stream& control, std::string_view command);
Result<std::uint64_t> read_number(Stream& control);
Result<std::uint64_t> ask(Stream& control, std::string_view command);

// A driver whose queue is full refuses a datagram, which is no loss on the network.
Status send_when_there_is_room(DatagramSocket& socket, Bytes datagram, const Endpoint& receiver);

// Tells this client from the lab's others.
Result<Text<8>> unique_name();

// A provisioned value: `prefix` is one of those in lab_ports.hpp. Its absence is an error.
Result<Buffer> credential(std::string_view prefix, std::string_view key_type);
// One for the user's own server. It is empty if none was given.
Result<Buffer> users_credential(std::string_view prefix);

}  // namespace espbench::suites
