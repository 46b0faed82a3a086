// MQTT over TLS, against the lab's mosquitto.
#include <algorithm>
#include <array>

#include "protocols/mqtt/client.hpp"
#include "suites/tls/families.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

using mqtt::Qos;
using Resumption = TlsPlan::Resumption;

constexpr std::array<std::uint32_t, 1> kSizes{256};
constexpr std::uint32_t kUnacknowledgedPerSample = 32;

// A sensor with a topic of its own. The broker retains its latest reading, so that a check can ask
// what arrived.
class Sensor {
public:
    // TLS is as in the HTTPS cases, so that the two compare.
    Status set_up(Bench& bench, crypto::Provider& provider, Resumption resumption) {
        if (!EB_TRY(settings::get_text(setting::kNoBroker)).empty())
            return unsupported("the lab has no MQTT broker: see docs/install.md");
        TlsPlan plan = TlsPlan::usual(crypto::TlsVersion::tls12, "rsa2048");
        plan.service = LabService::mqtt;
        plan.resumption = resumption;
        plan.needs_lab = true;
        probe_ = &bench.probe();
        tls_ = EB_TRY(make_tls_client(bench, provider, plan));
        password_ = EB_TRY(credential(setting::kMqttPassword, {}));
        topic_.print("espbench/", EB_TRY(unique_name()));
        reading_ = EB_TRY(Buffer::zeroed(std::max<std::size_t>(bench.bytes(), 1)));
        return {};
    }

    Status connect() {
        EB_TRY(tls_->open_timed());
        probe_->phase("mqtt_connect");
        return log_in();
    }

    Status connect_unmetered() {
        EB_TRY(tls_->open_unmetered());
        return log_in();
    }

    // Until the broker has them all. Each differs from the one before.
    Status publish(Qos qos, std::uint32_t count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            ++reading_[0];
            EB_TRY(client_->publish({topic_, reading_, qos, true}));
        }
        return qos == Qos::at_most_once ? client_->ping() : Status{};
    }

    // It also makes the broker forget the reading.
    Status check_reading() {
        const bool has_arrived =
            std::ranges::equal(EB_TRY(client_->fetch_retained(topic_)), reading_);
        EB_TRY(client_->publish({topic_, {}, Qos::at_least_once, true}));
        return require(has_arrived, kChecking, "the broker does not have the last message");
    }

    Status disconnect() {
        EB_TRY(client_->disconnect());
        return tls_->await_close();
    }

private:
    Status log_in() { return client_.emplace(tls_->tls()).connect(topic_, {kMqttUser, password_}); }

    Probe* probe_ = nullptr;
    Owned<TlsClient> tls_;
    std::optional<mqtt::Client> client_;
    Text<23> topic_;
    Buffer password_;
    Buffer reading_;
};

Status measure_connect(Bench& bench, crypto::Provider& provider, Resumption resumption) {
    const auto sensor = EB_TRY(make_set_up<Sensor>(bench, provider, resumption));
    return bench.measure({
        .operation = [&] { return sensor->connect(); },
        .check = [&]() -> Status {
            EB_TRY(sensor->publish(Qos::at_least_once, 1));
            return sensor->check_reading();
        },
        .after = [&] { return sensor->disconnect(); },
    });
}

Status measure_publish(Bench& bench, crypto::Provider& provider, Qos qos) {
    const auto sensor = EB_TRY(make_set_up<Sensor>(bench, provider, Resumption::none));
    const std::uint32_t count = qos == Qos::at_most_once ? kUnacknowledgedPerSample : 1;
    EB_TRY(sensor->connect_unmetered());
    EB_TRY(bench.measure({
        .operation = [&] { return sensor->publish(qos, count); },
        .check = [&] { return sensor->check_reading(); },
        .operations = count,
    }));
    return sensor->disconnect();
}

}  // namespace

void mqtt_cases(Catalog& catalog, crypto::Provider& provider) {
    catalog.set_needs(Needs::lab | Needs::broker);
    for (const Resumption resumption : {Resumption::none, Resumption::ticket}) {
        const char* mode = resumption == Resumption::none ? "new" : "resumed";
        catalog.add(CaseId("mqtt.connect.", mode),
                    {.role = Role::handshake,
                     .protocol = "mqtt",
                     .transport = "tls",
                     .action = "connect",
                     .mode = mode},
                    Effort::heavy,
                    [&](Bench& bench) { return measure_connect(bench, provider, resumption); });
    }
    for (const Qos qos : {Qos::at_most_once, Qos::at_least_once}) {
        const Text<7> mode("qos", static_cast<int>(qos));
        catalog.add_sizes(CaseId("mqtt.publish.", mode),
                          {.role = Role::transfer,
                           .protocol = "mqtt",
                           .transport = "tls",
                           .action = "publish",
                           .mode = mode},
                          kSizes, Effort::heavy,
                          [&](Bench& bench) { return measure_publish(bench, provider, qos); });
    }
    catalog.set_needs(Needs::lab);
}

}  // namespace espbench::suites
