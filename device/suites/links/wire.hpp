// Wired Ethernet in Wi-Fi's place: when to start the driver, and what a row says of the link.
#pragma once

#include <cstdint>
#include <optional>

#include "core/bench.hpp"
#include "core/ethernet.hpp"

namespace espbench::suites {

// For the main task only.
class Wire {
public:
    explicit Wire(Ethernet& driver) : driver_(driver) {}
    Wire(const Wire&) = delete;
    Wire& operator=(const Wire&) = delete;
    ~Wire() { leave(); }

    // Null on a target that drives no Ethernet. Inline, so that a firmware without it has no code
    // that refers to this class.
    static Wire* of_this_device() {
#if !defined(ESPBENCH_WITHOUT_ETHERNET)
        if (Ethernet* driver = port::ethernet()) {
            static Wire wire(*driver);
            return &wire;
        }
#endif
        return nullptr;
    }

    // Whether it is the network: the setting "ethernet" names a wiring, or an emulator has one.
    [[nodiscard]] bool is_chosen();
    // None, unless the settings give a W5500 several.
    [[nodiscard]] SpiClocks clocks_to_sweep() const;

    // Starts the driver as the settings now say, and waits for a link and an address. What has not
    // come once in a contact round is not waited for again. `keep_alive`'s error ends a wait.
    Result<Endpoint> join(FunctionRef<Status()> keep_alive = {});
    void leave();

    // Runs a case that needs the network. A W5500 has the clock `spi_mhz`, or for 0 the first of
    // the setting's.
    Status run(Bench& bench, CaseBody body, std::uint8_t spi_mhz = 0);
    // Before a case that does not. A driver that polls would take a share of its time.
    void stand_aside();

private:
    // How one set-up has fared in one contact round.
    struct Attempt {
        EthernetSetup setup;
        std::uint32_t round = 0;
        std::optional<Error> refusal{};  // Of the driver to start.
        bool has_missed_link = false;
        bool has_missed_address = false;
    };

    [[nodiscard]] Result<EthernetSetup> wanted_setup() const;
    Result<EthernetState> connect(FunctionRef<Status()> keep_alive);
    Status start(const EthernetSetup& setup);
    Result<EthernetState> await(bool (*is_ready)(const EthernetState&), std::uint32_t timeout_ms,
                                FunctionRef<Status()> keep_alive);
    Status run_connected(Bench& bench, CaseBody body);

    Ethernet& driver_;
    std::optional<Attempt> attempt_;
    std::uint8_t swept_mhz_ = 0;
    bool is_started_ = false;
    bool is_connected_ = false;
    bool has_served_ = false;  // A case has passed since the driver started.
};

// Declares the cases of `suite`. Where `wire` is the network, those that need one run on it.
void relay_with_wire(Catalog& catalog, Suite suite, Wire& wire);

}  // namespace espbench::suites
