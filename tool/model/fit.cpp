// Least squares on the logarithms, one constant at a time. A figure far from the rest loses weight,
// since some sources are wrong, or did not do what they say.
#include "model/fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace espbench::model {
namespace {

// A first guess of the right size, and how far apart families are expected to be, as a logarithm.
struct Prior {
    std::string_view name;
    double guess;
    double family_spread;
};

constexpr auto kPriors = std::to_array<Prior>({
    {"cpi.", 1.2, 0.2},
    {"mpi.call", 3000, 0.7},
    {"mpi.word", 15, 0.7},
    {"mpi.square", 2, 0.7},
    {"ecc.point", 1e6, 0.7},
    {"sha.call", 3000, 0.7},
    {"aes.call", 3000, 0.7},
    {"gcm.call", 10000, 0.7},
    {"sha.byte", 10, 1.5},
    {"aes.byte", 10, 1.5},
    {"gcm.byte", 10, 1.5},
    {"ghash.byte", 100, 0.7},
    {"lan.round_trip_ms", 10, 0.7},
});
constexpr Prior kOtherCode{"", 1, 0};

constexpr double kGuessSpread = 2;
constexpr double kFigureSpread = 0.15;
constexpr double kLeastBearing = 0.1;  // The share of a figure that makes it evidence of a term.
constexpr int kSweeps = 400;

struct Unknown {
    Prior prior;
    double value = prior.guess;
    std::vector<const Unknown*> kin{};  // The same constant of other families.
};

using Sum = std::vector<std::pair<const Unknown*, double>>;

double total(const Sum& sum) {
    double all = 0;
    for (const auto& [unknown, quantity] : sum) all += unknown->value * quantity;
    return all;
}

double share(const Sum& sum, const Unknown& wanted) {
    const auto term = std::ranges::find(sum, &wanted, &Sum::value_type::first);
    return term == sum.end() ? 0 : wanted.value * term->second / total(sum);
}

// The figure should be load / divisor * multiple. An empty sum is 1.
struct Equation {
    const Observation* observation = nullptr;
    Sum load{};
    Sum divisor{};
    Sum multiple{};

    [[nodiscard]] double residual() const {
        const auto log_of = [](const Sum& sum) { return sum.empty() ? 0 : std::log(total(sum)); };
        return log_of(load) - log_of(divisor) + log_of(multiple) - std::log(observation->value);
    }
    [[nodiscard]] double slope(const Unknown& unknown) const {
        return share(load, unknown) - share(divisor, unknown) + share(multiple, unknown);
    }
};

class Fit {
public:
    void add(const Observation& seen) {
        Equation equation{&seen, sum_of(seen.load, seen.setup)};
        if (seen.divisor) equation.divisor = sum_of(*seen.divisor, seen.setup);
        if (!seen.other_code.empty())
            equation.multiple = {
                {&multiples_.try_emplace(seen.other_code, Unknown{kOtherCode}).first->second, 1}};
        equations_.push_back(std::move(equation));
    }

    Model solve() {
        for (int sweep = 0; sweep < kSweeps; ++sweep) {
            // Every figure has its full weight until the constants are near their place.
            const bool is_robust = sweep >= kSweeps / 4;
            for (auto& [code, multiple] : multiples_) improve(multiple, is_robust);
            for (auto& [id, unknown] : unknowns_) improve(unknown, is_robust);
        }
        Model::Constants constants;
        for (const auto& [id, unknown] : unknowns_) constants[id] = conclude(unknown);
        return Model(constants);
    }

private:
    Sum sum_of(const Workload& load, const sdk::Setup& setup) {
        Sum sum;
        for (const auto& [id, quantity] : terms_of(load.work, load.round_trips, setup))
            sum.emplace_back(&unknown_for(id), quantity);
        return sum;
    }

    Unknown& unknown_for(const ConstantId& id) {
        if (unknowns_.contains(id)) return unknowns_.at(id);
        const auto* prior = std::ranges::find_if(
            kPriors, [&](const Prior& entry) { return id.name.starts_with(entry.name); });
        Unknown& added = unknowns_.emplace(id, Unknown{*prior}).first->second;
        for (auto& [other_id, other] : unknowns_) {
            if (other_id.name != id.name || &other == &added) continue;
            other.kin.push_back(&added);
            added.kin.push_back(&other);
        }
        return added;
    }

    // One step of Gauss and Newton, with Cauchy's weights.
    void improve(Unknown& unknown, bool is_robust) const {
        double gradient = 0;
        double curvature = 0;
        const auto pull = [&](double residual, double slope, double weight) {
            gradient += weight * slope * residual;
            curvature += weight * slope * slope;
        };
        for (const Equation& equation : equations_) {
            const double slope = equation.slope(unknown);
            if (slope == 0) continue;
            const double residual = equation.residual();
            const double excess = is_robust ? residual * residual / 4 : 0;
            pull(residual, slope, 1 / (kFigureSpread * kFigureSpread + excess));
        }
        pull(std::log(unknown.value / unknown.prior.guess), 1, std::pow(kGuessSpread, -2));
        for (const Unknown* other : unknown.kin) {
            pull(std::log(unknown.value / other->value), 1,
                 std::pow(unknown.prior.family_spread, -2) /
                     static_cast<double>(unknown.kin.size()));
        }
        unknown.value *= std::exp(std::clamp(-gradient / curvature, -0.5, 0.5));
    }

    [[nodiscard]] Constant conclude(const Unknown& unknown) const {
        Constant constant{unknown.value};
        for (const Equation& equation : equations_) {
            if (std::abs(equation.slope(unknown)) < kLeastBearing) continue;
            (equation.multiple.empty() ? constant.measured_on : constant.compared_on)
                .emplace(equation.observation->setup.chip->name);
        }
        return constant;
    }

    std::map<ConstantId, Unknown> unknowns_;
    std::map<std::string, Unknown> multiples_;
    std::vector<Equation> equations_;
};

}  // namespace

Model fit(const std::vector<Observation>& observations) {
    Fit problem;
    for (const Observation& observation : observations) problem.add(observation);
    return problem.solve();
}

}  // namespace espbench::model
