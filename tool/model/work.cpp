#include "model/work.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "results/json.hpp"
#include "support/errors.hpp"

namespace espbench::model {
namespace {

constexpr const char* kMember = "work";

}  // namespace

std::vector<Work> work_of(const results::Row& row) {
    std::vector<Work> all;
    try {
        const std::string text = results::find_named(row.unknown, kMember).value_or("[]");
        for (const results::Json& entry : results::Json::parse(text)) {
            Work work{entry.at(0), entry.at(1), entry.at(2), entry.at(3),
                      entry.at(4), entry.at(5), entry.at(6)};
            if (work.phase != "waiting") all.push_back(std::move(work));
        }
    } catch (const results::Json::exception&) {
        throw BadInput(fmt::format("the member \"work\" of {} is damaged.", row.id));
    }
    return all;
}

void set_work(results::Row& row, std::span<const Work> all) {
    results::Json list = results::Json::array();
    for (const Work& work : all) {
        list.push_back({work.phase, work.curve, work.kind, std::llround(work.size),
                        std::llround(work.calls), std::llround(work.units),
                        std::llround(work.instructions)});
    }
    std::erase_if(row.unknown, [](const auto& member) { return member.first == kMember; });
    row.unknown.emplace_back(kMember, list.dump());
}

double instructions_in(std::span<const Work> all) {
    double sum = 0;
    for (const Work& work : all) sum += work.instructions;
    return sum;
}

results::Named<std::vector<Work>> by_phase(std::span<const Work> all) {
    results::Named<std::vector<Work>> phases;
    for (const Work& work : all) {
        auto phase = std::ranges::find(phases, work.phase, [](auto& entry) { return entry.first; });
        if (phase == phases.end()) phase = phases.insert(phase, {work.phase, {}});
        phase->second.push_back(work);
    }
    return phases;
}

}  // namespace espbench::model
