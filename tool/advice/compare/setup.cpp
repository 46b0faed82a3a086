#include "advice/compare/setup.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>

#include <fmt/core.h>

#include "core/units.hpp"
#include "results/json.hpp"
#include "support/figures.hpp"

namespace espbench::advice::compare {
namespace {

// Measured circumstances never repeat exactly. Less than this is no difference.
constexpr double kClockTolerance = 0.01;
constexpr double kLinkTolerance = 0.25;
constexpr double kRssiToleranceDb = 3;

bool is_rssi(std::string_view condition) {
    return condition.starts_with("rssi");
}

std::optional<double> median_rssi(const ResultFile& file) {
    std::vector<double> readings;
    for (const Row& row : file.rows) {
        for (const auto& [name, value] : row.conditions) {
            const double dbm =
                is_rssi(name) ? std::strtod(results::plain_value(value).c_str(), nullptr) : 0;
            if (dbm < 0) readings.push_back(dbm);
        }
    }
    return readings.empty() ? std::nullopt : std::optional(median_of(readings));
}

class Differences {
public:
    void add(std::string name, std::string_view old_value, std::string_view new_value) {
        if (old_value != new_value)
            list_.push_back({std::move(name), std::string(old_value), std::string(new_value)});
    }

    template <class Value>
    void add_each(const std::string& prefix, const Named<Value>& old_values,
                  const Named<Value>& new_values, const auto& in_words) {
        for (const auto& [name, value] : old_values) {
            const auto other = results::find_named(new_values, name);
            add(prefix + name, in_words(value), other ? in_words(*other) : "");
        }
        for (const auto& [name, value] : new_values) {
            if (!results::find_named(old_values, name)) add(prefix + name, "", in_words(value));
        }
    }

    void add_measured(std::string name, std::optional<double> old_value,
                      std::optional<double> new_value, double tolerance, const auto& in_words) {
        if (old_value && new_value && std::abs(*new_value - *old_value) < tolerance) return;
        add(std::move(name), old_value ? in_words(*old_value) : "",
            new_value ? in_words(*new_value) : "");
    }

    std::vector<Difference> take() { return std::move(list_); }

private:
    std::vector<Difference> list_;
};

void add_link(Differences& found, const Named<double>& old_link, const Named<double>& new_link) {
    for (const auto& [name, before] : old_link) {
        const auto after = results::find_named(new_link, name);
        if (!after) continue;
        const bool is_time = name.ends_with("_ns");
        const auto in_words = [&](double value) {
            return std::string(
                (is_time ? format_cost(value, Unit::ns) : format_rate(1e9 / value, Unit::ns, 1))
                    .view());
        };
        found.add_measured(is_time ? "link round trip" : "link " + name.substr(0, name.find('_')),
                           before, after, kLinkTolerance * before, in_words);
    }
}

}  // namespace

std::vector<Difference> setup_differences(const ResultFile& old_file, const ResultFile& new_file) {
    const Run& before = old_file.run;
    const Run& after = new_file.run;
    Differences found;
    found.add("evidence", name_of(before.evidence), name_of(after.evidence));
    found.add("target", before.target, after.target);
    found.add("processor", before.processor, after.processor);
    found.add_each("accelerator ", before.accelerators, after.accelerators,
                   [](bool is_on) -> std::string { return is_on ? "on" : "off"; });
    found.add_measured("clock", before.cpu_mhz, after.cpu_mhz,
                       kClockTolerance * before.cpu_mhz.value_or(0),
                       [](double mhz) { return fmt::format("{:g} MHz", mhz); });
    found.add("SDK", before.sdk, after.sdk);
    found.add_each("library ", before.libraries, after.libraries, std::identity());
    found.add("compiler", before.compiler, after.compiler);
    found.add("optimization", before.optimization, after.optimization);
    found.add("profile", before.profile, after.profile);
    found.add_each("option ", before.options, after.options, results::plain_value);
    found.add_measured("RSSI", median_rssi(old_file), median_rssi(new_file), kRssiToleranceDb,
                       [](double dbm) { return fmt::format("{:g} dBm", dbm); });
    add_link(found, before.link, after.link);
    found.add("build", before.build, after.build);
    return found.take();
}

std::vector<Difference> condition_differences(const Row& old_row, const Row& new_row) {
    Differences found;
    found.add_each("", old_row.conditions, new_row.conditions, results::plain_value);
    std::vector<Difference> list = found.take();
    std::erase_if(list, [](const Difference& difference) { return is_rssi(difference.name); });
    return list;
}

}  // namespace espbench::advice::compare
