// Holds mbedtls_tuning to its targets, beside wolfSSL's tuned build. Nothing here depends on this
// PC's speed: make benchmark NAME=handshake PROVIDERS=all
#include <algorithm>

#include "sdk/component.hpp"
#include "sdk/rv32_image.hpp"
#include "support/files.hpp"
#include "targets.hpp"

namespace {

using namespace espbench;
using namespace espbench::benchmarks;
using test::operator+;

constexpr const char* kTls13 = "tls.handshake.tls13.p256.full";
constexpr const char* kTls12 = "tls.handshake.tls12.p256.full";
constexpr const char* kWithRsa = "tls.handshake.tls13.rsa2048.full";
constexpr const char* kP256 = "crypto.ecdsa.p256.verify";
constexpr const char* kP384 = "crypto.ecdsa.p384.verify";

const results::Row& row_of(const results::ResultFile& file, std::string_view id,
                           std::string_view provider = "mbedtls") {
    const auto found = std::ranges::find_if(file.rows, [&](const results::Row& row) {
        return row.id == id && row.provider == provider;
    });
    if (found == file.rows.end()) throw std::runtime_error(fmt::format("no row {}", id));
    return *found;
}

bool counts_are_low() {
    fmt::print("Evidence: emulated RV32IMC, in instructions, with the tuned profile\n");
    const results::ResultFile file =
        measure({"--target", "rv32", "--profile", "tuned", "--provider", "mbedtls,wolfssl", kTls13,
                 kWithRsa, kP256, kP384});
    const auto millions = [&](const char* id, const char* provider) {
        return row_of(file, id, provider).median.value() / 1e6;
    };
    bool all_met = true;
    for (const auto& [id, target] : {std::pair{kTls13, 13.4},
                                     {kP256, 3.0},
                                     {kP384, 0.7 * millions(kP384, "wolfssl")},
                                     {kWithRsa, 10.0}}) {
        const double ours = millions(id, "mbedtls");
        all_met &= report(ours <= target,
                          fmt::format("{:<34}{:>6.2f} M (target {:.2f} M, wolfSSL {:.2f} M)", id,
                                      ours, target, millions(id, "wolfssl")));
    }
    return all_met;
}

bool a_c3_gains_at_little_cost() {
    fmt::print("Evidence: estimated for the C3, with the component and no other change\n");
    const test::TemporaryFolder folder;
    write_file(folder / "added", fmt::format("{}\n", fmt::join(sdk::component_lines(), "\n")));
    const test::Command cases{"--chip", "esp32c3", kTls13, kTls12};
    const results::ResultFile stock = measure(cases);
    const results::ResultFile tuned =
        measure(cases + test::Command{"--sdkconfig", folder / "added"});

    bool all_met = true;
    for (const char* id : {kTls13, kTls12}) {
        const results::Row& before = row_of(stock, id);
        const results::Row& after = row_of(tuned, id);
        const double gain = results::find_named(before.counters, "computing").value() /
                            results::find_named(after.counters, "computing").value();
        const auto more = [&](auto figure) {
            return static_cast<double>((after.*figure).value()) -
                   static_cast<double>((before.*figure).value());
        };
        const double heap = more(&results::Row::heap_peak);
        const double stack = more(&results::Row::stack);
        // The length of the server's signature moves the heap by a few bytes.
        all_met &= report(gain >= 6 && heap <= 8 && stack <= 3000,
                          fmt::format("{}: {:.1f} times as fast (6), heap {:+.0f} B (0), stack "
                                      "{:+.0f} B (3000)",
                                      id, gain, heap, stack));
    }
    const std::uint64_t flash =
        sdk::Rv32Image::with_options(sdk::component_lines()).footprint().flash -
        sdk::Rv32Image::with_options({}).footprint().flash;
    return report(flash <= 80000, fmt::format("flash +{} B (80000)", flash)) && all_met;
}

}  // namespace

int main() {
    const bool are_low = counts_are_low();
    return a_c3_gains_at_little_cost() && are_low ? 0 : 1;
}
