// What a line of a log says, before it is known whose run it belongs to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/import/quoted.hpp"

namespace espbench::results {

enum class Benchmark : std::uint8_t { wolfcrypt, mbedtls, openssl };

struct Figure {
    Benchmark benchmark = Benchmark::wolfcrypt;
    std::string operation;  // In the benchmark's own words.
    Quoted quoted;

    std::string variant{};          // "SW" or "HW", where one run has both.
    std::uint64_t bytes = 0;        // The payload, if the line or its table tells.
    std::optional<double> total{};  // How much was processed, in the unit of the rate.
    std::optional<double> cycles_per_byte{};
    std::string flaw{};  // Why it must not become a row.
};

// For a line that gives both the time of an operation and how many there are in a second.
inline Figure figure_from_both(Benchmark benchmark, const std::string& operation,
                               const Quoted& time, const std::string& per_second) {
    const auto finer = finer_of(time, {per_second, "op/s"});
    Figure figure{benchmark, operation, finer.value_or(time)};
    if (!finer) figure.flaw = "its time and its rate contradict each other";
    return figure;
}

// What a reader makes of one line.
struct Reading {
    enum class Kind : std::uint8_t {
        foreign,
        damaged,  // It has the look of a result. The rest may be on the next line.
        understood,
    };
    Kind kind = Kind::foreign;
    std::vector<Figure> figures{};  // None for a table's head.

    static Reading foreign() { return {}; }
    static Reading damaged() { return {Kind::damaged}; }
    static Reading of(std::vector<Figure> figures) {
        return {Kind::understood, std::move(figures)};
    }
};

// Which of our cases another benchmark's operation is.
struct Counterpart {
    std::string id;            // Without its size.
    std::string_view differs;  // How their operation is not ours. Empty if it is.
};

std::optional<Counterpart> counterpart_of(Benchmark benchmark, std::string_view operation);

}  // namespace espbench::results
