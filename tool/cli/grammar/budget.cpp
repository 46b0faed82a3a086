// The flags of `check` for the battery and for updates. advice::validate() says which go together.
#include "cli/grammar/grammar.hpp"
#include "cli/quantities.hpp"

namespace espbench::cli {

void add_budget_options(CLI::App& command, advice::Usage& usage) {
    constexpr const char* kGroup = "For the battery and updates";
    const auto add = [&](const char* name, auto& quantity, auto parse, const char* type,
                         const char* help) {
        add_quantity(command, name, quantity, parse, type, help)->group(kGroup);
    };
    const auto add_number = [&](const char* name, std::optional<double>& number, const char* type,
                                double least, const char* help) {
        add_value(command, name, number, type, help)->check(number_from(least, 1e7))->group(kGroup);
    };
    add("--interval", usage.interval_s, parse_seconds, "TIME",
        "From one report to the next: 90s, 10min, 1h");
    add_number("--battery-mah", usage.battery_mah, "N", 0.001, "The battery's capacity");
    add_number("--active-ma", usage.active_ma, "MA", 0,
               "While it joins and reports (default: the datasheet's)");
    add_number("--idle-ma", usage.idle_ma, "MA", 0, "Connected, between reports");
    add_number("--sleep-ma", usage.sleep_ma, "MA", 0, "Asleep");
    add_number("--association", usage.association_s, "SECONDS", 0,
               "From waking to having an address (default: the board's, or 2.5)");
    add("--download", usage.download_bytes, parse_bytes, "SIZE",
        "An update over the air: 1.5MB, 1500kB, 1.5MiB");
    add(
        "--link-rate", usage.link_bits_per_s,
        [](std::string_view text) { return parse_bits_per_s(text); }, "RATE",
        "What TCP can carry: 2Mbit, 250kB/s (default: 20Mbit)");
    add_number("--round-trip", usage.round_trip_ms, "MS", 0, "To the server (default: 50)");
}

}  // namespace espbench::cli
