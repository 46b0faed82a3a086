// The SNMP agent's targets (device/protocols/snmp/README.md): its CPU time beside snmpd's, its
// memory, and how long the suite takes. Every figure is this PC's. It exits with 1 if a target is
// missed.
#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>
#include <sched.h>

#include "core/port.hpp"
#include "lab/snmp_poller.hpp"
#include "protocols/snmp/keys.hpp"
#include "protocols/snmp/service.hpp"
#include "targets.hpp"

namespace espbench::test {
namespace {

using lab::snmp::Data;
using lab::snmp::Poller;

constexpr int kRounds = 11;
constexpr int kRequestsPerRound = 2000;
constexpr const char* kDescription = "espbench on linux";

template <class T>
T or_throw(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().cause);
    return result.take();
}

// An agent in another process, polled one request at a time as the default user.
class Polled {
public:
    Polled(const Process& process, std::uint16_t port) : agent_{{127, 0, 0, 1}, port} {
        if (clock_getcpuclockid(process.id(), &clock_) != 0) throw std::runtime_error("no clock");
        const auto report = Poller::discovery(exchange(Poller::probe())).value();
        const auto key = [&](const char* password) {
            return lab::snmp::localize("SHA256", lab::snmp::password_to_key("SHA256", password),
                                       report.engine_id);
        };
        lab::snmp::Keys keys{"SHA256", key("benchAuthPassword"), false, key("benchPrivPassword")};
        keys.priv.resize(16);
        poller_.emplace(report, "benchuser", keys, kDescription);
    }

    void measure_round() {
        const double before = cpu_us();
        for (int i = 0; i < kRequestsPerRound; ++i) {
            if (poller_->judge(exchange(poller_->request())) != Poller::Judgement::verified) {
                throw std::runtime_error("a reply is wrong");
            }
        }
        const double cost = (cpu_us() - before) / kRequestsPerRound;
        rounds_.insert(std::ranges::upper_bound(rounds_, cost), cost);
    }

    [[nodiscard]] double median() const { return rounds_[rounds_.size() / 2]; }
    [[nodiscard]] std::string summary() const {
        return fmt::format("{:.1f} us ({:.1f} to {:.1f})", median(), rounds_.front(),
                           rounds_.back());
    }

private:
    Data exchange(const Data& request) {
        or_throw(socket_->send(request, agent_));
        Data reply(snmp::kMaxMessageSize);
        reply.resize(or_throw(socket_->receive(reply, 10'000)).size);
        return reply;
    }

    // Of all its threads, in the kernel and out of it.
    [[nodiscard]] double cpu_us() const {
        timespec time{};
        clock_gettime(clock_, &time);
        return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
    }

    Endpoint agent_;
    clockid_t clock_{};
    Owned<DatagramSocket> socket_ = or_throw(port::open_datagrams({{127, 0, 0, 1}, 0}));
    std::optional<Poller> poller_;
    std::vector<double> rounds_;  // Sorted.
};

bool judge(const std::string& figure, bool is_met, const char* target) {
    return benchmarks::report(is_met, fmt::format("{} (target {})", figure, target));
}

// Threads and programs that are started afterwards stay there too.
void move_to_cores(const cpu_set_t& cores) {
    if (sched_setaffinity(0, sizeof cores, &cores) != 0) throw std::runtime_error("no such core");
}

cpu_set_t only_core(std::size_t core) {
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    return cores;
}

Command snmpd_command(const TemporaryFolder& folder, std::uint16_t port, const char* modules) {
    std::ofstream(folder / "private.conf")
        << "createUser benchuser SHA-256 benchAuthPassword AES benchPrivPassword\n"
        << "rouser benchuser priv\nsysDescr " << kDescription << '\n'
        << "dontLogTCPWrappersConnects true\n";
    return {"env",
            "MIBS=",
            "SNMP_PERSISTENT_DIR=" + folder.path(),
            in_project(".deps/snmpd/usr/sbin/snmpd"),
            "-f",
            "-Lo",
            "-C",
            "-c",
            folder / "private.conf",
            "-I",
            modules,
            fmt::format("udp:127.0.0.1:{}", port)};
}

// An agent's CPU time includes being woken, which costs far more across cores, above all in a
// virtual machine. Left to the scheduler, the figures would be a chance mixture of the two.
bool cpu_time(std::size_t agent_core, std::size_t manager_core) {
    move_to_cores(only_core(agent_core));
    const std::array<TemporaryFolder, 2> folders;
    const std::array ports{free_port(), free_port(), free_port()};
    // As Debian starts it, and with no module that this request does not need. Neither logs.
    const Process stock(snmpd_command(folders[0], ports[0], "-smux,mteTrigger,mteTriggerConf"));
    const Process least(snmpd_command(folders[1], ports[1], "system_mib,vacm_conf,usmConf"));
    const Process device({built("espbench-device")});
    device.type(fmt::format("snmp agent {}\n", ports[2]));
    if (!stock.await_output("NET-SNMP version") || !least.await_output("NET-SNMP version") ||
        !device.await_output("listening")) {
        throw std::runtime_error(stock.out() + stock.err() + least.out() + device.out());
    }

    move_to_cores(only_core(manager_core));
    std::array agents{Polled(stock, ports[0]), Polled(least, ports[1]), Polled(device, ports[2])};
    // By turns, so that whatever else the PC is doing falls on all.
    for (int round = 0; round < kRounds; ++round) {
        for (Polled& agent : agents) agent.measure_round();
    }
    fmt::print("The manager on {} core\n  espbench              {}\n",
               agent_core == manager_core ? "the agent's" : "another", agents[2].summary());
    const auto compare = [&](const char* name, const Polled& theirs) {
        const double ratio = agents[2].median() / theirs.median();
        return judge(fmt::format("  {:<21} {}, ratio {:.2f}", name, theirs.summary(), ratio),
                     ratio <= 0.5, "0.5 at most");
    };
    const bool beats_stock = compare("snmpd", agents[0]);
    return compare("snmpd, three modules", agents[1]) && beats_stock;
}

bool cpu_times() {
    fmt::print("CPU time of an authPriv Get (SHA-256, AES-128), median of {} rounds of {}\n",
               kRounds, kRequestsPerRound);
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::vector<std::size_t> cores;
    for (std::size_t core = 0; core < CPU_SETSIZE && cores.size() < 2; ++core) {
        if (CPU_ISSET(core, &allowed)) cores.push_back(core);
    }
    bool is_met = true;
    for (const std::size_t core : cores) is_met = cpu_time(cores[0], core) && is_met;
    move_to_cores(allowed);
    return is_met;
}

bool memory() {
    state_home();
    crypto::Provider& provider = *crypto::providers().front();
    snmp::Engine engine = or_throw(snmp::new_engine());
    // The worst case: each hash has a context of its own.
    for (std::size_t i = 0; i < snmp::kMaxUsers; ++i) {
        const std::string name = fmt::format("user{}", i);
        const snmp::Credentials credentials{
            name, &snmp::kAuthProtocols.at(i % snmp::kAuthProtocols.size()), "password",
            &snmp::kPrivProtocols.at(i % snmp::kPrivProtocols.size()), "password"};
        engine.users.push_back(or_throw(snmp::make_user(provider, credentials, engine.id)));
    }
    std::array<HeapMeter::Block, 64> ledger{};
    HeapMeter meter(ledger);
    port::watch_heap(&meter);
    const auto service = or_throw(make_set_up<snmp::Service>(
        provider, engine, engine.users, snmp::System{}, or_throw(port::join_network())));
    port::watch_heap(nullptr);
    const std::size_t bytes = meter.use().kept;
    return judge(fmt::format("Heap of a running agent with 8 users and 6 hashes: {} bytes", bytes),
                 bytes < 8000 && !meter.lost_track(), "under 8000");
}

bool suite_time() {
    const auto start = std::chrono::steady_clock::now();
    const Finished finished = run(espbench({"run", "snmp"}));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (finished.status != 0) throw std::runtime_error(finished.out + finished.err);
    return judge(fmt::format("'espbench run snmp', its first run: {:.1f} s", taken.count()),
                 taken <= 10s, "10 s at most");
}

}  // namespace
}  // namespace espbench::test

int main() {
    using namespace espbench::test;
    try {
        fmt::print("Evidence: host. These are not ESP32 figures.\n");
        const std::array met{cpu_times(), memory(), suite_time()};
        return std::ranges::count(met, false) == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
}
