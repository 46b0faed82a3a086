// The fitted constants, and from them a time with its range.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "model/terms.hpp"
#include "results/bounded.hpp"

namespace espbench::model {

struct Constant {
    double value = 0;
    // The chips whose figures bear on it: those of Mbed TLS 3 or of like code, and those that only
    // show how one chip compares with another.
    std::set<std::string> measured_on{};
    std::set<std::string> compared_on{};
};

class Model {
public:
    using Constants = std::map<ConstantId, Constant>;

    explicit Model(Constants constants) : constants_(std::move(constants)) {}
    // That of data/model/constants.json.
    static const Model& shipped();
    [[nodiscard]] std::string to_json_text() const;

    [[nodiscard]] const Constants& constants() const { return constants_; }

    // In nanoseconds. Throws NoEstimate where the chip refuses the work, or no figure supports much
    // of its time.
    [[nodiscard]] results::Bounded estimate(std::span<const Work> work, double round_trips,
                                            const sdk::Setup& setup) const;
    // The time alone, whatever supports it. It is for a part of what estimate() has accepted.
    [[nodiscard]] double time_of(const Terms& terms) const;

private:
    [[nodiscard]] Constant find(const ConstantId& id) const;

    Constants constants_;
};

}  // namespace espbench::model
