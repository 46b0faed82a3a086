// The Wi-Fi cases on a scripted radio, for the tests of their logic.
#pragma once

#include <functional>

#include <fmt/format.h>

#include "console/wifi_command.hpp"
#include "core/bench.hpp"
#include "core/lab_ports.hpp"
#include "core/settings.hpp"
#include "device/scripted_radio.hpp"
#include "lab/lab.hpp"
#include "suites/wifi/wake.hpp"
#include "suites/wifi/wifi.hpp"
#include "support/process.hpp"
#include "support/servers.hpp"

namespace espbench::test::wifi_cases {

namespace wifi = suites::wifi;

inline constexpr std::uint32_t kSamples = 3;
inline constexpr int kIterations = kSamples + 2;  // With the first call and the memory pass.

inline void set(const std::string& name, std::string_view value) {
    must(settings::override_for_this_run(name.c_str(), must(Buffer::copy_of(bytes_of(value)))));
}

inline std::string condition(const Row& row, std::string_view name) {
    const auto* found = std::ranges::find(row.conditions, name, &Condition::name);
    return found == row.conditions.end() ? "" : found->value.c_str();
}

std::vector<std::string_view> names(const auto& figures) {
    std::vector<std::string_view> list;
    for (const NamedFigure& figure : figures) list.push_back(figure.name);
    return list;
}

// What the other suites' cases do, in the tests of the variants.
inline std::function<Status()> other_operation;

inline void other_cases(Catalog& catalog) {
    const auto body = [](Bench& bench) { return bench.measure({.operation = other_operation}); };
    catalog.add(CaseId("crypto.some"), {Role::hash}, Effort::light, body);
    catalog.set_needs(Needs::lab);
    catalog.add(CaseId("tls.some"), Effort::light, body);
}

class Wifi : public ::testing::Test {
protected:
    Wifi() {
        state_home();
        start_run();
        other_operation = [] { return Status{}; };
    }

    static void start_run() {
        settings::begin_run();
        set("ssid", "IEEE");
        set("wifi-password", "password");
    }

    void provision() {
        const lab::Pki& pki = shared_pki();
        servers.emplace(pki, "127.0.0.1", std::nullopt);
        set("lab", fmt::format("127.0.0.1:{}", servers->block()));
        set("ssid-eap", "Café \"corp\"");
        set("lab-user", "zoë");
        set("lab-password", "pass word");
        for (const std::string_view chain : lab::kChainTypes) {
            const lab::Identity client = pki.identity(chain, "client");
            set(fmt::format("ca-{}", chain), lab::to_der(pki.root(chain)));
            set(fmt::format("cert-{}", chain), lab::to_der(client.chain));
            set(fmt::format("key-{}", chain), lab::to_der(client.key.get()));
        }
    }

    void visit(CaseVisitor visitor) {
        Catalog catalog(visitor);
        wifi::relay_with_radio(catalog, std::array<Suite, 1>{other_cases}, &station);
        wifi::joining_cases(catalog, &station);
        wifi::wake_cases(catalog, &station, &sleep);
    }

    Row measure(std::string_view id, std::string_view variant = "") {
        std::optional<Row> row;
        visit([&](const Case& subject) {
            if (subject.id != id || subject.variant != variant) return;
            Bench bench(subject, {.samples = kSamples});
            static_cast<void>(bench.run());
            row = bench.row();
        });
        return row.value();
    }

    std::string reason(std::string_view id) { return measure(id).reason.c_str(); }

    // Plays each start, up to the one that reaches the console.
    bool wake_until_done() {
        bool has_rows = false;
        while (std::exchange(sleep.is_asleep, false)) {
            EXPECT_FALSE(radio.is_on);
            has_rows = wifi::continue_waking(station, sleep);
        }
        return has_rows;
    }

    std::string type(std::vector<std::string_view> words) {
        StringWriter out;
        console::Session session{.suites = {}, .out = out};
        console::wifi_with(&station, session, words);
        return out.text();
    }

    ScriptedRadio radio;
    ScriptedSleep sleep;
    wifi::Station station{radio};
    std::optional<lab::Lab> servers;
};

}  // namespace espbench::test::wifi_cases
