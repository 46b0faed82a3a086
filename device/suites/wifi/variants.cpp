// What the radio does while other suites are measured.
#include <array>
#include <atomic>
#include <cmath>

#include "core/access_settings.hpp"
#include "suites/lab/lab.hpp"
#include "suites/wifi/wifi.hpp"

namespace espbench::suites::wifi {
namespace {

constexpr std::string_view kRadioBusy = "radio-busy";
constexpr std::string_view kPowerSave = "power-save";

// Keeps the radio sending, from a task of its own, to a port of the lab at which nothing listens.
class Traffic {
public:
    Traffic() = default;
    Traffic(const Traffic&) = delete;
    Traffic& operator=(const Traffic&) = delete;
    ~Traffic() { stop(); }

    Status set_up(const Endpoint& sink) {
        constexpr std::size_t kStackSize = 4096;
        sink_ = sink;
        socket_ = EB_TRY(port::open_datagrams({}));
        task_ = EB_TRY(port::start_task(
            "traffic", kStackSize, [](void* self) { static_cast<Traffic*>(self)->run(); }, this));
        return {};
    }

    // Returns the bytes that the network stack took in each second.
    double stop() {
        is_stopping_ = true;
        task_ = nullptr;
        return bytes_per_s_;
    }

private:
    // About 9 Mbit/s where the link allows it.
    static constexpr int kBurst = 8;
    static constexpr std::uint32_t kPauseMs = 10;

    void run() {
        const port::Instant start = port::start_timer();
        double sent = 0;
        do {
            for (int i = 0; i < kBurst; ++i) {
                // A full queue refuses some, and that is the busiest a radio gets.
                if (socket_->send(datagram_, sink_)) sent += static_cast<double>(datagram_.size());
            }
            // Nothing answers. Waiting for it is the pause that lets other tasks run.
            static_cast<void>(socket_->receive(datagram_, kPauseMs));
        } while (!is_stopping_);
        bytes_per_s_ = sent * 1e9 / port::read_timer(start).value;
    }

    Endpoint sink_;
    std::array<std::uint8_t, 1400> datagram_{};
    Owned<DatagramSocket> socket_;
    std::atomic<bool> is_stopping_ = false;
    double bytes_per_s_ = 0;
    Owned<Task> task_;
};

// A lost connection explains a failure better than the socket's error does, and spoils a success.
Status run_connected(Bench& bench, Station& station, CaseBody body) {
    EB_TRY(station.note_conditions(bench.probe()));
    const Status measured = body(bench);
    if (measured || measured.error().kind != Error::Kind::interrupted)
        EB_TRY(station.check_connection());
    return measured;
}

Status run_on_network(Bench& bench, Station& station, CaseBody body, bool saves_power) {
    EB_TRY(station.join([&] { return bench.keep_alive(); }));
    EB_TRY(station.set_power_saving(saves_power));
    const std::uint32_t refused_before = port::refused_allocations();
    const Status measured = run_connected(bench, station, body);
    const Status restored = station.set_power_saving(false);
    if (measured) {
        station.trust_connection();
        return restored;
    }
    // With no memory for its frames, the driver drops them, and that is silence enough.
    const bool is_unexplained = measured.error().kind == Error::Kind::timed_out &&
                                port::refused_allocations() == refused_before;
    if (!is_unexplained || !station.doubt_connection()) return measured;
    return failure(measured.error().step,
                   "no answer, and as the access point may have restarted, Wi-Fi is joined anew");
}

Status run_beside_traffic(Bench& bench, Station& station, CaseBody body) {
    EB_TRY(station.join([&] { return bench.keep_alive(); }));
    Endpoint sink = EB_TRY(Lab::find(bench)).endpoint(LabService::control);
    sink.port += kLabBlockSize - 1;
    const auto traffic = EB_TRY(make_set_up<Traffic>(sink));
    bench.probe().note("radio", "busy");
    EB_TRY(run_connected(bench, station, body));
    const double rate = traffic->stop();
    bench.add_counter("radio_bytes_per_s", std::round(rate));
    return require(rate > 0, "keeping the radio busy", "nothing could be sent");
}

void relay_network_case(Catalog& catalog, Case subject, Station& station, bool wants_variant) {
    const CaseBody body = subject.body;
    for (const bool saves_power : {false, true}) {
        const auto run = [&](Bench& bench) {
            return run_on_network(bench, station, body, saves_power);
        };
        subject.body = run;
        if (saves_power) subject.variant = kPowerSave;
        catalog.relay(subject, !saves_power || wants_variant);
    }
}

void relay_local_case(Catalog& catalog, Case subject, Station& station, bool wants_variant) {
    const CaseBody body = subject.body;
    const auto run_quietly = [&](Bench& bench) {
        bench.probe().note("radio", station.is_on() ? "idle" : "off");
        return body(bench);
    };
    subject.body = run_quietly;
    catalog.relay(subject);
    if (!subject.traits.is_primitive() || !subject.variant.empty()) return;

    const auto run_busily = [&](Bench& bench) { return run_beside_traffic(bench, station, body); };
    subject.body = run_busily;
    subject.variant = kRadioBusy;
    subject.needs = Needs::lab;
    catalog.relay(subject, wants_variant);
}

}  // namespace

void relay_with_radio(Catalog& catalog, std::span<const Suite> suites,
                      const Result<Station*>& station, bool is_on_wire) {
    if (!station) return walk(suites, [&](const Case& subject) { catalog.relay(subject); });
    const Result<Buffer> asked = settings::get(setting::kWifiVariants);
    const auto wants = [&](std::string_view variant) {
        return !is_on_wire && asked && (text_of(*asked) == variant || text_of(*asked) == "all");
    };
    walk(suites, [&](const Case& subject) {
        if (!has(subject.needs, Needs::lab)) {
            relay_local_case(catalog, subject, **station, wants(kRadioBusy));
        } else if (is_on_wire) {
            catalog.relay(subject);
            catalog.relay(subject, false);  // So that it keeps its ordinal on either network.
        } else {
            relay_network_case(catalog, subject, **station, wants(kPowerSave));
        }
    });
}

}  // namespace espbench::suites::wifi
