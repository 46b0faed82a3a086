#include "suites/lab/lab.hpp"

#include <array>
#include <ctime>

#include "core/port.hpp"
#include "core/stream_reader.hpp"
#include "core/wall_time.hpp"

namespace espbench::suites {
namespace {

constexpr const char* kReaching = "reaching the lab";
constexpr std::uint32_t kFirstContactTimeoutMs = 5000;

// What this run has found out about the lab.
struct Contact {
    std::uint32_t round;
    std::optional<Peer> lab;  // Empty if it did not answer.
};

Status greet(const Peer& lab) {
    const auto control = EB_TRY(port::connect(lab.endpoint, kFirstContactTimeoutMs));
    const std::uint64_t now = EB_TRY(ask(*control, "time"));
    // Dates are checked, and a chip forgets the time when it restarts.
    if (!is_plausible_time(std::time(nullptr))) port::set_wall_time(static_cast<std::int64_t>(now));
    return {};
}

void advise(const Peer& lab, Writer& out) {
    const unsigned first = lab.endpoint.port;
    const unsigned last = first + kLabBlockSize - 1;
    out.print("tried ", lab.host, ", ports ", first, '-', last,
              ". Is 'espbench lab' listening there? Open its firewall: ");
    out.print("sudo ufw allow ", first, ':', last, "/tcp (and /udp)");
}

}  // namespace

std::uint32_t network_timeout_ms() {
    return port::target().patience_s * 1000 / 3;
}

Result<std::optional<Peer>> find_peer(const char* setting_name) {
    const settings::TextValue text = EB_TRY(settings::get_text(setting_name));
    if (text.empty()) return std::nullopt;
    const auto address = parse_host_and_port(text);
    EB_TRY(require(address.has_value(), setting_name, "the setting is not HOST:PORT"));
    EB_TRY(port::join_network());
    Peer peer{settings::TextValue(address->host), {}};
    peer.endpoint = EB_TRY(port::resolve(peer.host.c_str(), address->port));
    return peer;
}

Result<Lab> Lab::find(Bench& bench) {
    static std::optional<Contact> contact;
    if (!EB_TRY(settings::get_text(setting::kServer)).empty()) {
        return unsupported("it needs the lab, and this run is aimed at another server");
    }
    if (contact && contact->round == settings::contact_round()) {
        if (!contact->lab) return failure(kReaching, "it did not answer earlier in this run");
        return Lab(*contact->lab);
    }

    EB_TRY(port::join_network());
    const std::optional<Peer> lab = EB_TRY(find_peer(setting::kLab));
    if (!lab)
        return unsupported("no lab is set: run 'espbench provision' once, then 'espbench lab'");
    contact = {settings::contact_round(), std::nullopt};
    if (const Status greeted = greet(*lab); !greeted) {
        advise(*lab, bench.explanation());
        const Error& error = greeted.error();
        const bool is_silence = error.kind == Error::Kind::timed_out;
        return is_silence ? timed_out(kReaching) : failure(kReaching, error.cause, error.code);
    }
    contact->lab = lab;
    return Lab(*lab);
}

Result<Owned<Stream>> Lab::connect(LabService service) const {
    return port::connect(endpoint(service), network_timeout_ms());
}

Status send_command(Stream& control, std::string_view command) {
    return control.write(bytes_of(Text<80>(command, '\n')));
}

// The lab sends nothing after the number until it is asked again, so the reader may go.
Result<std::uint64_t> read_number(Stream& control) {
    Text<23> line;
    EB_TRY(StreamReader<24>(control).read_line(line));
    const auto number = parse_number<std::uint64_t>(line);
    if (!number) return failure("asking the lab", "what answers there is not this release's lab");
    return *number;
}

Result<std::uint64_t> ask(Stream& control, std::string_view command) {
    EB_TRY(send_command(control, command));
    return read_number(control);
}

Status send_when_there_is_room(DatagramSocket& socket, Bytes datagram, const Endpoint& receiver) {
    for (std::uint64_t deadline_ms = 0;;) {
        const Status sent = socket.send(datagram, receiver);
        if (sent || sent.error().kind != Error::Kind::out_of_memory) return sent;
        if (deadline_ms == 0) deadline_ms = port::uptime_ms() + network_timeout_ms();
        if (port::uptime_ms() > deadline_ms) return sent;
    }
}

Result<Text<8>> unique_name() {
    std::array<std::uint8_t, 4> random{};
    EB_TRY(port::entropy(random));
    Text<8> name;
    for (const std::uint8_t byte : random) name.print(Hex{byte, 2});
    return name;
}

Result<Buffer> credential(std::string_view prefix, std::string_view key_type) {
    Buffer value = EB_TRY(settings::get(Text<15>(prefix, key_type).c_str()));
    EB_TRY(require(value.size() != 0, "loading credentials",
                   "some are missing: run 'espbench provision'"));
    return value;
}

Result<Buffer> users_credential(std::string_view prefix) {
    return settings::get(Text<15>(prefix, setting::kUserKeyType).c_str());
}

}  // namespace espbench::suites
