// Tries changes one at a time against the stock profile, ranks them, and measures the best
// together.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "advice/tune/changes.hpp"
#include "results/chips.hpp"

namespace espbench::advice {

struct Cost {
    double ns = 0;    // Of computing, on the chip.
    double heap = 0;  // The peak, in bytes, as the next two are.
    double flash = 0;
    double static_ram = 0;

    [[nodiscard]] double of(Goal goal) const;
};

// A variant that does not build, or does not answer rightly. The message says which, and why.
class VariantFailed : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// The cost of a case in the stock profile with these lines of an sdkconfig. Throws VariantFailed.
using Measure = std::function<Cost(const std::vector<std::string>& options, const std::string& id)>;

// The real one, which estimates for the chip. It builds the variant, and says so on standard error.
Measure estimate_on(const results::Chip& chip);

struct BeforeAndAfter {
    Cost before;
    Cost after;

    // The share of the cost that goes: 0.25 for a quarter. A loss is negative.
    [[nodiscard]] double gain(Goal goal) const { return 1 - after.of(goal) / before.of(goal); }
};

struct Trial {
    // In the fragment. One that is offered would help, and awaits the user's consent.
    enum class Use : std::uint8_t { none, offered, taken };

    Change change;
    BeforeAndAfter handshake{};
    std::optional<BeforeAndAfter> witness{};
    std::string failure{};   // If it is not empty, there are no figures.
    bool is_on_top = false;  // Measured on top of the settings chosen before it, and not of stock.
    Use use = Use::none;
};

struct Tuning {
    Goal goal = Goal::time;
    std::string_view chip;
    Cost stock;
    std::vector<Trial> ranked;     // By gain.
    std::vector<Trial> unhelpful;  // A loss, or a gain within the noise.
    std::vector<Trial> failed;
    Trial combined;             // Its change has the options of the fragment.
    std::optional<Cost> at_os;  // The stock profile at -Os, which is what most products ship.
};

// The known changes that have `words` in their name. Throws BadInput if none has.
std::vector<Change> changes_named(const std::string& words);

// `allowed` are the consents that the user gave. Nothing is measured twice.
// Throws VariantFailed only if the stock profile itself fails.
Tuning tune(Goal goal, std::span<const Change> changes, const Measure& measure_anew,
            const std::vector<std::string>& allowed = {});

}  // namespace espbench::advice
