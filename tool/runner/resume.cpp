#include "runner/resume.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "results/json.hpp"
#include "results/lookup.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

constexpr const char* kMember = "request";

std::string identify(const results::Run& run) {
    return fmt::format("{} ({}), build {}{}", run.target, name_of(run.evidence), run.build,
                       run.cpu_mhz ? fmt::format(" at {} MHz", *run.cpu_mhz) : "");
}

std::optional<Request> recorded(const results::Run& run) {
    try {
        const auto json =
            results::parse_json(results::find_named(run.unknown, kMember).value_or("{}"));
        return Request{
            {json.at("filters"), json.at("providers")}, json.at("samples"), json.at("server")};
    } catch (const results::Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace

void record(const Request& request, results::Run& run) {
    const results::Json json{{"filters", request.selection.filters},
                             {"providers", request.selection.providers},
                             {"samples", request.samples},
                             {"server", request.server}};
    std::erase_if(run.unknown, [](const auto& member) { return member.first == kMember; });
    run.unknown.emplace_back(kMember,
                             json.dump(-1, ' ', false, results::Json::error_handler_t::replace));
}

results::ResultFile take_up(const std::filesystem::path& path, const results::Run& device,
                            Request& request) {
    results::ResultFile file = results::load(path);
    const auto refuse = [&](const std::string& why) {
        return BadInput(
            fmt::format("cannot resume '{}': {}. Measure into another file.", path.string(), why));
    };
    if (identify(file.run) != identify(device))
        throw refuse(fmt::format("it is from {}, and the target is {}", identify(file.run),
                                 identify(device)));
    const std::optional<Request> earlier = recorded(file.run);
    if (!earlier)
        throw refuse("it does not say what was asked for, as a soak or an export does not");
    if (earlier->server != request.server) throw refuse("it was aimed at another server");
    // New filters add to the file's, or it would pass for complete without its own cases.
    std::vector<std::string>& filters = request.selection.filters;
    if (!filters.empty() && earlier->selection.filters.empty()) filters.emplace_back("*");
    for (const std::string& filter : earlier->selection.filters) {
        if (std::ranges::count(filters, filter) == 0) filters.push_back(filter);
    }
    if (request.selection.providers.empty())
        request.selection.providers = earlier->selection.providers;
    if (request.samples == 0) request.samples = earlier->samples;
    return file;
}

const results::Row* find_row(const results::ResultFile& file, const link::CaseEntry& entry) {
    const auto found = std::ranges::find_if(file.rows, [&](const results::Row& row) {
        return row.id == entry.id && row.provider == entry.provider && row.variant == entry.variant;
    });
    return found == file.rows.end() ? nullptr : &*found;
}

std::vector<link::CaseEntry> unfinished(std::vector<link::CaseEntry> cases,
                                        const results::ResultFile& file, const RoundPlan& plan) {
    std::vector<link::CaseEntry> untried;
    std::vector<link::CaseEntry> begun;
    for (link::CaseEntry& entry : cases) {
        const results::Row* row = find_row(file, entry);
        if (row == nullptr) {
            untried.push_back(std::move(entry));
        } else if (row->status != Outcome::ok ||
                   plan.next_samples(*row, std::chrono::duration<double>::max())) {
            begun.push_back(std::move(entry));
        }
    }
    // A case that has hung the board may do so again, and must not keep the others from their turn.
    std::ranges::move(begun, std::back_inserter(untried));
    return untried;
}

}  // namespace espbench::cli
