#include "console/snmp_command.hpp"

#include <algorithm>
#include <array>

#include "console/case_commands.hpp"
#include "console/snmp_default_user.hpp"
#include "core/network.hpp"
#include "core/port.hpp"
#include "core/row.hpp"
#include "protocols/snmp/keys.hpp"
#include "protocols/snmp/service.hpp"
#include "suites/sections.hpp"

namespace espbench::console {
namespace {

using snmp::Engine;
using snmp::User;

constexpr Error kUsage = failure(nullptr,
                                 "usage: snmp\n"
                                 "              snmp agent [[ADDRESS:]PORT|stop]\n"
                                 "              snmp user [NAME AUTH PASSWORD [PRIV PASSWORD]]\n"
                                 "              snmp user NAME remove\n"
                                 "              snmp reset");

constexpr std::uint16_t kStandardPort = 161;
constexpr std::uint16_t kUnprivilegedPort = 1161;  // On a PC, 161 is for root.

crypto::Provider& provider() {
    return *crypto::providers().front();
}

Text<21> spell(const Endpoint& endpoint) {
    return Text<21>(format_address(endpoint), ':', endpoint.port);
}

Result<User> make_user(const snmp::Credentials& credentials, const Engine& engine) {
    User user = EB_TRY(snmp::make_user(provider(), credentials, engine.id));
    user.is_public = credentials == published_credentials();
    // A user whom this chip cannot serve would keep the agent from starting.
    EB_TRY(snmp::Usm(provider(), 0).prepare(user));
    return user;
}

Result<Engine> create_engine() {
    Engine engine = EB_TRY(snmp::new_engine());
    engine.users.push_back(EB_TRY(make_user(published_credentials(), engine)));
    EB_TRY(snmp::store_engine(engine));
    return engine;
}

Result<Engine> stored_engine(Writer& out) {
    const auto loaded = snmp::load_engine();
    if (loaded) return loaded->has_value() ? **loaded : create_engine();
    if (loaded.error().kind == Error::Kind::failed) {
        out.print("'snmp reset' starts afresh, with a new engine ID and the default user.\n");
    }
    return loaded.error();
}

Status keep_users(Session& session, const Engine& engine) {
    EB_TRY(snmp::store_engine(engine));
    if (!session.snmp_agent) return {};
    // On a PC, another process may have reset what is stored.
    EB_TRY(require(engine.id == session.snmp_agent->engine_id(), nullptr,
                   "the change is stored, but for a new engine: stop the agent and start it"));
    const DefaultUser stand_in = EB_TRY(DefaultUser::at(session.snmp_agent->endpoint()));
    return session.snmp_agent->set_users(EB_TRY(stand_in.among(engine, provider())));
}

Status print_walk(Writer& out, const User& user, const Endpoint& agent) {
    const DefaultUser stand_in = EB_TRY(DefaultUser::at(agent));
    const snmp::Credentials shown =
        user.is_public ? stand_in.credentials()
                       : snmp::Credentials{{}, nullptr, "AUTH_PASSWORD", nullptr, "PRIV_PASSWORD"};
    const std::string_view name = text_of(user.name);
    const std::string_view quote = name.find(' ') == std::string_view::npos ? "" : "'";
    out.print("  snmpwalk -v3 -u ", quote, name, quote);
    if (user.auth != nullptr) {
        out.print(user.priv != nullptr ? " -l authPriv" : " -l authNoPriv", " -a ", user.auth->name,
                  " -A ", shown.auth_password);
    }
    if (user.priv != nullptr) out.print(" -x ", user.priv->name, " -X ", shown.priv_password);
    out.print(' ', spell(agent), " 1.3.6\n");
    return {};
}

void warn_about(Writer& out, const Engine& engine) {
    if (engine.users.empty()) out.print("warning: there is no user; 'snmp user' adds one.\n");
}

Result<Endpoint> choose_endpoint(Words words) {
    std::optional<std::uint16_t> port;
    if (!words.empty()) {
        std::string_view rest = words[0];
        const bool has_address = rest.find(':') != std::string_view::npos;
        const Text<64> address(has_address ? take_until(rest, ':') : "");
        port = parse_number<std::uint16_t>(rest);
        EB_TRY(require(port.value_or(0) != 0, nullptr,
                       "snmp agent takes a port from 1 to 65535, ADDRESS:PORT, or stop"));
        if (has_address) {
            EB_TRY(port::join_network());
            return port::resolve(address.c_str(), *port);
        }
    }
    Endpoint local = EB_TRY(port::join_network());
    local.port = port.value_or(is_loopback(local) ? kUnprivilegedPort : kStandardPort);
    return local;
}

Status start_agent(Session& session, Engine& engine, const Endpoint& local) {
    static const Text<80> description("espbench on ", port::target().name);
    const snmp::System system{.description = description, .name = "espbench"};
    const snmp::Users users = EB_TRY(EB_TRY(DefaultUser::at(local)).among(engine, provider()));
    auto service = make_set_up<snmp::Service>(provider(), engine, users, system, local);
    if (!service) {
        session.out.print("The agent cannot start on ", spell(local),
                          ". 'snmp agent PORT' chooses another port.\n");
    }
    session.snmp_agent = EB_TRY(std::move(service));
    return {};
}

Status agent(Session& session, Words words) {
    if (words.size() > 1) return kUsage;
    Writer& out = session.out;
    auto& running = session.snmp_agent;
    if (running && !running->health()) {
        out.print("warning: the agent had ended: ");
        describe(running->health().error(), out);
        out.print('\n');
        running.reset();
    }
    if (!words.empty() && equals_ignoring_case(words[0], "stop")) {
        const bool was_running = running != nullptr;
        running.reset();
        out.print(was_running ? "The agent has stopped.\n" : "No agent is running.\n");
        return {};
    }

    const Endpoint local = EB_TRY(choose_endpoint(words));
    Engine engine = EB_TRY(stored_engine(out));
    // The old agent goes only once the new one is up, so a port that is taken costs nothing.
    if (!running || (!words.empty() && running->endpoint() != local)) {
        EB_TRY(start_agent(session, engine, local));
    }
    out.print("The SNMPv3 agent is listening on ", spell(running->endpoint()),
              " (UDP). Engine ID ");
    for (const std::uint8_t byte : running->engine_id()) out.print(Hex{byte, 2});
    out.print(", boot ", engine.boots, ".\n");
    if (!engine.users.empty()) EB_TRY(print_walk(out, engine.users[0], running->endpoint()));
    warn_about(out, engine);
    return {};
}

void print_user(Writer& out, const User& user) {
    out.print("  ", Column{text_of(user.name), -static_cast<int>(snmp::kMaxNameSize)}, ' ',
              Column{user.auth != nullptr ? user.auth->name : "", -8},
              user.priv != nullptr ? user.priv->name : "no privacy", '\n');
}

// It does not quote the word, which may be a password in the wrong place.
Error unknown_protocol(Writer& out, std::string_view place, const auto& protocols) {
    out.print(place, " is one of:");
    for (const auto& protocol : protocols) out.print(' ', protocol.name);
    out.print('\n');
    return failure(nullptr, "unknown protocol. Try one of those above.");
}

Status add_user(Session& session, Words words) {
    Writer& out = session.out;
    snmp::Credentials credentials{words[0], snmp::find_auth_protocol(words[1]), words[2]};
    if (credentials.auth == nullptr) return unknown_protocol(out, "AUTH", snmp::kAuthProtocols);
    if (words.size() == 5) {
        credentials.priv = snmp::find_priv_protocol(words[3]);
        credentials.priv_password = words[4];
        if (credentials.priv == nullptr) return unknown_protocol(out, "PRIV", snmp::kPrivProtocols);
    }

    Engine engine = EB_TRY(stored_engine(out));
    const User user = EB_TRY(make_user(credentials, engine));
    const bool is_new = engine.users.find(user.name) == nullptr;
    // The room is for eight of one's own: the default gives way to the last of them.
    const User* stand_in = std::ranges::find_if(engine.users, &User::is_public);
    const bool evicts = is_new && engine.users.full() && stand_in != engine.users.end();
    if (evicts) engine.users.remove(bytes_of(published_credentials().name));
    static_assert(snmp::kMaxUsers == 8);
    EB_TRY(
        require(engine.users.put(user), nullptr,
                "there is room for 8 users, and it is full. 'snmp user NAME remove' frees some"));
    EB_TRY(keep_users(session, engine));

    out.print(is_new ? "Added" : "Replaced", " the user '", words[0], "'",
              evicts ? ", in place of the default user.\n" : ".\n");
    return session.snmp_agent ? print_walk(out, user, session.snmp_agent->endpoint()) : Status{};
}

Status remove_user(Session& session, std::string_view name) {
    Engine engine = EB_TRY(stored_engine(session.out));
    EB_TRY(require(engine.users.remove(bytes_of(name)), nullptr,
                   "there is no such user. 'snmp user' lists them"));
    EB_TRY(keep_users(session, engine));
    session.out.print("Removed the user '", name, "'.\n");
    return {};
}

Status user(Session& session, Words words) {
    if (words.size() == 3 || words.size() == 5) return add_user(session, words);
    if (words.size() == 2 && equals_ignoring_case(words[1], "remove")) {
        return remove_user(session, words[0]);
    }
    if (!words.empty()) return kUsage;
    const Engine engine = EB_TRY(stored_engine(session.out));
    for (const User& known : engine.users) print_user(session.out, known);
    warn_about(session.out, engine);
    return {};
}

Status reset(Session& session, Words words) {
    if (!words.empty()) return kUsage;
    session.snmp_agent.reset();
    EB_TRY(DefaultUser::forget_passwords());
    EB_TRY(create_engine());
    session.out.print("The agent is stopped, and has a new engine ID and the default user.\n");
    return {};
}

Status manage(Session& session, std::string_view subcommand, Words words) {
    if (equals_ignoring_case(subcommand, "agent")) return agent(session, words);
    if (equals_ignoring_case(subcommand, "user")) return user(session, words);
    if (equals_ignoring_case(subcommand, "reset")) return reset(session, words);
    return kUsage;
}

}  // namespace

void snmp_command(Session& session, Words words) {
    if (words.empty()) return run(session, std::array{std::string_view("snmp")});
    const Status done = suites::is_left_out("snmp") ? unsupported(suites::kLeftOut)
                                                    : manage(session, words[0], words.subspan(1));
    if (!done) session.complain(done.error());
}

}  // namespace espbench::console
