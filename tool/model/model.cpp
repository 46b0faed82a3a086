#include "model/model.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "results/json.hpp"
#include "support/figures.hpp"

namespace espbench::embedded {
extern const std::string_view kModelConstants;
}

namespace espbench::model {
namespace {

// A range reaches this factor above and below, so its top is under three times its bottom.
constexpr double kSpread = 1.7;
constexpr double kWidest = kSpread * kSpread;
constexpr double kMostUnsupported = 0.25;

// Any core runs software at about the speed of the others. An accelerator has no such bound.
bool is_supported(const ConstantId& id, const Constant& constant) {
    return id.name.starts_with("cpi.") || id.name == "ghash.byte" ||
           !constant.measured_on.empty() || !constant.compared_on.empty();
}

}  // namespace

const Model& Model::shipped() {
    static const Model model = [] {
        Constants constants;
        for (const results::Json& entry : results::parse_json(embedded::kModelConstants)) {
            constants[{entry.at("name"), entry.at("family")}] = {
                entry.at("value"), entry.at("measured_on"), entry.at("compared_on")};
        }
        return Model(constants);
    }();
    return model;
}

std::string Model::to_json_text() const {
    std::vector<std::string> lines;
    for (const auto& [id, constant] : constants_) {
        const results::Json entry{{"name", id.name},
                                  {"family", id.family},
                                  {"value", to_significant_digits(constant.value, 3)},
                                  {"measured_on", constant.measured_on},
                                  {"compared_on", constant.compared_on}};
        lines.push_back(entry.dump());
    }
    return fmt::format("[\n{}\n]\n", fmt::join(lines, ",\n"));
}

// A family that no figure touches gets the geometric mean of the others.
Constant Model::find(const ConstantId& id) const {
    if (const auto found = constants_.find(id); found != constants_.end()) return found->second;
    double sum = 0;
    double count = 0;
    for (const auto& [other, constant] : constants_) {
        if (other.name != id.name) continue;
        sum += std::log(constant.value);
        ++count;
    }
    if (count == 0) throw NoEstimate(fmt::format("no published figure bears on {}", id.name));
    return {std::exp(sum / count)};
}

double Model::time_of(const Terms& terms) const {
    double time = 0;
    for (const auto& [id, quantity] : terms) time += quantity * find(id).value;
    return time;
}

results::Bounded Model::estimate(std::span<const Work> work, double round_trips,
                                 const sdk::Setup& setup) const {
    const Terms terms = terms_of(work, round_trips, setup);
    const double time = time_of(terms);
    std::map<std::string, double> unsupported;  // By unit.
    for (const auto& [id, quantity] : terms) {
        const Constant constant = find(id);
        const double share = quantity * constant.value / time;
        if (!is_supported(id, constant)) unsupported[id.name.substr(0, id.name.find('.'))] += share;
    }
    for (const auto& [unit, share] : unsupported) {
        if (share <= kMostUnsupported) continue;
        throw NoEstimate(
            fmt::format("no published figure tells how fast this chip's {} unit is", unit));
    }

    // The range leans towards what earlier releases of ESP-IDF take, as far as its width allows.
    sdk::Setup earlier = setup;
    earlier.reduces_base = false;
    earlier.hides_public_exponent = true;
    earlier.mpi_falls_back = true;
    const double earlier_time = time_of(terms_of(work, round_trips, earlier));
    const double high = std::clamp(earlier_time * 1.15, time * kSpread, time * kWidest / 1.1);
    return {time, high / kWidest, high};
}

}  // namespace espbench::model
