// The figures of one run from which advice about a chip may be drawn.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "advice/findings/findings.hpp"
#include "advice/policy.hpp"
#include "results/cases.hpp"

namespace espbench::advice::findings {

namespace cases = results::cases;
using results::Traits;

enum class Metric : std::uint8_t { cost, round_trips, traffic, heap };

// The rows that are ok, less those of cryptographic libraries other than the run's main one. It
// points into the file.
class Figures {
public:
    explicit Figures(const results::ResultFile& file);

    [[nodiscard]] const results::ResultFile& file() const { return *file_; }
    [[nodiscard]] const results::Run& run() const { return file_->run; }
    [[nodiscard]] const std::string& library() const { return library_; }
    [[nodiscard]] Unit unit() const { return unit_; }
    [[nodiscard]] Worth worth() const { return worth_of(run(), unit_); }
    [[nodiscard]] bool is_estimate() const { return worth() == Worth::estimated_time; }
    [[nodiscard]] bool has_times() const { return tells_a_chips_time(worth()); }
    // Whether its times, or its counts, say anything of a chip.
    [[nodiscard]] bool has_costs() const { return has_times() || worth() == Worth::count; }

    // With their variants.
    [[nodiscard]] const std::vector<const results::Row*>& rows() const { return rows_; }
    // Those, the ones that failed, and those of ESP-IDF's own clients on top of the library.
    [[nodiscard]] const std::vector<const results::Row*>& memory_rows() const {
        return memory_rows_;
    }
    // The row with no variant, or null.
    [[nodiscard]] const results::Row* row(const Traits& traits) const;

    // With the bounds for setting it against another of this run. Nothing unless it is above 0 and
    // carries over to a chip.
    [[nodiscard]] std::optional<Bounded> figure(const results::Row& row, Metric metric) const;
    // The sum over the rows, if each has a figure.
    [[nodiscard]] std::optional<Bounded> total(const std::vector<Traits>& parts,
                                               Metric metric) const;

    [[nodiscard]] std::string in_words(double value, Metric metric) const;
    [[nodiscard]] Amount amount(double value, Metric metric) const {
        return {value, in_words(value, metric)};
    }
    [[nodiscard]] Bar bar(std::string label, double value, Metric metric) const;
    // A cost that is estimated, or only roughly known, comes with its range.
    [[nodiscard]] Bar rough_bar(std::string label, const Bounded& cost) const;
    // The same for the sum over rows that each have a figure.
    [[nodiscard]] Bar bar(std::string label, const std::vector<Traits>& parts, Metric metric) const;
    // Each of those rows.
    void cite(const std::vector<Traits>& parts, Ground& ground) const;

private:
    const results::ResultFile* file_;
    std::string library_;
    Unit unit_ = Unit::ns;
    std::vector<const results::Row*> rows_;
    std::vector<const results::Row*> memory_rows_;
    std::map<Traits, const results::Row*> by_traits_;
};

// Names the row behind a ground, and says where its operation is not quite ours.
void cite(const results::Row& row, Ground& ground);

}  // namespace espbench::advice::findings
