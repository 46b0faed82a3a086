#include "results/words.hpp"

#include <fmt/format.h>

#include "support/strings.hpp"

namespace espbench::results {
namespace {

std::string accelerators_of(const Run& run) {
    if (run.accelerators.empty() || (run.accelerators_present && run.accelerators_present->empty()))
        return "";
    std::vector<std::string> used;
    std::vector<std::string> unused;
    for (const auto& [name, enabled] : run.accelerators) (enabled ? used : unused).push_back(name);
    return fmt::format("{} {}", fmt::join(used.empty() ? unused : used, "/"),
                       used.empty() ? "off" : "on");
}

}  // namespace

std::string cost_in_words(double cost, Unit unit) {
    const Quantity figure = format_cost(cost, unit);
    return unit == Unit::ns ? std::string(figure.view())
                            : fmt::format("{} {}", figure.view(), name_of(unit));
}

std::string range_in_words(const std::array<double, 2>& range, Unit unit) {
    return fmt::format("{} to {}", cost_in_words(range[0], unit), cost_in_words(range[1], unit));
}

std::string bytes_in_words(double bytes) {
    if (bytes < 999.5) return fmt::format("{:.0f} B", bytes);
    // Scaled as any count is.
    return fmt::format("{}B", format_cost(bytes, Unit::instructions).view());
}

std::string size_in_words(std::uint64_t bytes) {
    return bytes % 1024 == 0 ? fmt::format("{} KiB", bytes / 1024) : fmt::format("{} B", bytes);
}

std::string case_name(std::string_view id, std::string_view variant, std::string_view provider,
                      std::string_view usual) {
    return fmt::format("{}{}{}", id, variant.empty() ? "" : fmt::format(" ({})", variant),
                       provider.empty() || provider == usual ? "" : fmt::format(" [{}]", provider));
}

std::string libraries_of(const Run& run) {
    std::vector<std::string> libraries;
    for (const auto& [name, version] : run.libraries)
        libraries.push_back(version == "unstated" ? name : name + ' ' + version);
    return fmt::to_string(fmt::join(libraries, ", "));
}

std::string set_up(const Run& run) {
    return joined(
        {run.cpu_mhz ? fmt::format("{} at {:.0f} MHz", run.target, *run.cpu_mhz) : run.target,
         libraries_of(run), run.optimization, accelerators_of(run)},
        ", ");
}

std::string label(const Source& source) {
    const bool says_more = !source.name.empty() && source.name != source.file.run.target;
    return (says_more ? source.name + ": " : "") + set_up(source.file.run);
}

std::string short_name(const Source& source, const std::vector<Source>& all) {
    const std::string& target = source.file.run.target;
    const auto namesakes = std::ranges::count_if(
        all, [&](const Source& other) { return other.file.run.target == target; });
    return namesakes > 1 && !source.name.empty() ? source.name : target;
}

std::string column_name(const Source& source, const std::vector<Source>& all) {
    const Evidence evidence = source.file.run.evidence;
    const bool is_shared = std::ranges::all_of(
        all, [&](const Source& other) { return other.file.run.evidence == evidence; });
    return short_name(source, all) + (is_shared ? "" : fmt::format(" ({})", name_of(evidence)));
}

}  // namespace espbench::results
