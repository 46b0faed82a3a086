// The changes that `espbench tune` tries, and what is known of each without measuring it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace espbench::advice {

enum class Goal : std::uint8_t { time, heap, flash };

// What is tuned. The certificate, the suite and the group stay as they are: those are the
// server's too, and `check` advises on them.
inline constexpr const char* kHandshake = "tls.handshake.tls13.p256.full";

inline constexpr const char* kOptimiseForSize = "CONFIG_COMPILER_OPTIMIZATION_SIZE=y";

struct Change {
    std::string name;
    std::vector<std::string> options{};  // Lines of an sdkconfig.
    std::string call{};                  // What the application does, where no option can.
    // The case that is measured with the change, and the one in the stock profile that it is
    // held against.
    std::string handshake = kHandshake;
    std::string baseline = kHandshake;
    std::string witness{};  // Another case that the change is meant for.
    std::string rivals{};   // Of the changes that share this name, the fragment takes one.

    // Set where it can break what works today: the word by which the user allows it into a
    // fragment.
    std::string consent{};
    std::string price{};    // What it costs that no figure shows.
    std::string warning{};  // What it costs in security.
    bool only_saves_flash = false;
    bool comes_first = false;  // It takes most of the time away, and with it the others' gains.

    // Only what leaves the handshake the same, and as safe, can go into a fragment.
    [[nodiscard]] bool is_combinable() const {
        return !options.empty() && handshake == kHandshake && warning.empty();
    }
};

std::span<const Change> known_changes();

// Every change's `consent`, once each.
std::vector<std::string> known_consents();

}  // namespace espbench::advice
