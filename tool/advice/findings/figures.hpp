// The figures of one run from which advice about a chip may be drawn.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "advice/findings/findings.hpp"
#include "advice/noise.hpp"

namespace espbench::report {

enum class Metric : std::uint8_t { cost, round_trips, traffic, heap };

// The rows that are ok, of the run's main library and of the platform. It points into the file.
class Figures {
public:
    explicit Figures(const results::ResultFile& file);

    [[nodiscard]] const results::Run& run() const { return run_; }
    [[nodiscard]] const std::string& library() const { return library_; }
    [[nodiscard]] const std::string& unit() const { return unit_; }

    [[nodiscard]] bool is_estimate() const { return run_.evidence == "estimated"; }
    // An imported log that names no chip, and so may be a PC's.
    [[nodiscard]] bool is_of_unknown_target() const { return run_.target == "unknown"; }
    // Whether costs say anything about a chip. A PC's and an emulator's times do not.
    [[nodiscard]] bool has_costs() const;
    // Whether they are a chip's times, and not counts of what its software does.
    [[nodiscard]] bool has_times() const { return has_costs() && unit_ == "ns"; }

    // With their variants.
    [[nodiscard]] const std::vector<const results::Row*>& rows() const { return rows_; }
    // Those, the ones that failed, and those of ESP-IDF's own clients on top of the library.
    [[nodiscard]] const std::vector<const results::Row*>& memory_rows() const {
        return memory_rows_;
    }
    // The row with no variant, or null.
    [[nodiscard]] const results::Row* row(std::string_view id) const;

    // The sum over the rows. Nothing unless each has a figure above 0 that carries over to a chip.
    [[nodiscard]] std::optional<Bounded> total(const std::vector<std::string>& ids,
                                               Metric metric) const;

    [[nodiscard]] std::string in_words(double value, Metric metric) const;
    [[nodiscard]] Bar bar(std::string label, double value, Metric metric) const;
    // A cost that is estimated, or only roughly known, comes with its range.
    [[nodiscard]] Bar bar(std::string label, const Bounded& figure, Metric metric) const;
    // Names the rows behind a ground, and says where their operation is not quite ours.
    void cite(const std::vector<std::string>& ids, Ground& ground) const;

private:
    [[nodiscard]] std::optional<Bounded> figure(const results::Row& row, Metric metric) const;

    const results::Run& run_;
    std::string library_;
    std::string unit_;
    std::vector<const results::Row*> rows_;
    std::vector<const results::Row*> memory_rows_;
    std::map<std::string_view, const results::Row*, std::less<>> by_id_;
};

}  // namespace espbench::report
