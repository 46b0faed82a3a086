#include "runner/resume.hpp"

#include <algorithm>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/frame.hpp"
#include "results/json.hpp"
#include "results/store.hpp"

namespace espbench::runner {
namespace {

constexpr const char* kMember = "request";

std::string identify(const results::Run& run) {
    return fmt::format("{} ({}), build {}{}", run.target, name_of(run.evidence), run.build,
                       run.cpu_mhz ? fmt::format(" at {} MHz", *run.cpu_mhz) : "");
}

// A checksum, since a folder's path can hold its owner's name.
std::uint32_t identify(const MediaOptions& media) {
    return crc32(fmt::format("{}", fmt::join(media.settings(), "")));
}

std::uint32_t identify(const NetworkOptions& network) {
    return crc32(fmt::format("{}\n{}\n{}\n{}", network.server.name, network.server.path, network.ca,
                             network.client_certificate));
}

std::optional<Plan> recorded(const results::Run& run) {
    try {
        const auto json =
            results::parse_json(results::find_named(run.unknown, kMember).value_or("{}"));
        Plan plan;
        plan.selection = {json.at("filters"), json.at("providers")};
        plan.samples = json.at("samples");
        plan.network.server.address = json.at("server");
        return plan;
    } catch (const results::Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace

void record(const Plan& plan, results::Run& run) {
    results::Json json{{"filters", plan.selection.filters},
                       {"providers", plan.selection.providers},
                       {"samples", plan.samples},
                       {"server", plan.network.server.address}};
    if (!plan.media.settings().empty()) json["media"] = identify(plan.media);
    if (!plan.network.server.address.empty()) json["connection"] = identify(plan.network);
    std::erase_if(run.unknown, [](const auto& member) { return member.first == kMember; });
    run.unknown.emplace_back(kMember,
                             json.dump(-1, ' ', false, results::Json::error_handler_t::replace));
}

results::ResultFile take_up(const std::filesystem::path& path, const results::Run& device,
                            Plan& plan) {
    results::ResultFile file = results::load(path);
    const auto refuse = [&](const std::string& why) {
        return BadInput(
            fmt::format("cannot resume '{}': {}. Measure into another file.", path.string(), why));
    };
    if (identify(file.run) != identify(device))
        throw refuse(fmt::format("it is from {}, and the target is {}", identify(file.run),
                                 identify(device)));
    const std::optional<Plan> earlier = recorded(file.run);
    if (!earlier)
        throw refuse("it does not say what was asked for, as a soak or an export does not");
    if (earlier->network.server.address != plan.network.server.address)
        throw refuse("it was aimed at another server");
    const auto request = results::parse_json(*results::find_named(file.run.unknown, kMember));
    if (request.value("media", results::Json(identify(MediaOptions{}))) != identify(plan.media))
        throw refuse("it had other values of --dir, --card, --card-mhz or --medium");
    if (request.contains("connection") && request.at("connection") != identify(plan.network))
        throw refuse("it had other values of --name, --path, --ca or --client-cert");
    // New filters add to the file's, or it would pass for complete without its own cases.
    std::vector<std::string>& filters = plan.selection.filters;
    if (!filters.empty() && earlier->selection.filters.empty()) filters.emplace_back("*");
    for (const std::string& filter : earlier->selection.filters) {
        if (std::ranges::count(filters, filter) == 0) filters.push_back(filter);
    }
    if (plan.selection.providers.empty()) plan.selection.providers = earlier->selection.providers;
    if (plan.samples == 0) plan.samples = earlier->samples;
    return file;
}

}  // namespace espbench::runner
