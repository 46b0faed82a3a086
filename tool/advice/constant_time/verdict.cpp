#include "advice/constant_time/verdict.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "results/json.hpp"
#include "runner/output_file.hpp"

namespace espbench::advice::constant_time {
namespace {

results::Json member_for(const Verdict& verdict) {
    constexpr std::array kVerdicts{"passed", "cannot tell", "leaks"};
    results::Json json{{"verdict", kVerdicts.at(static_cast<std::size_t>(verdict.answer()))},
                       {"secrets", verdict.secrets},
                       {"values", verdict.values}};
    if (!verdict.tested_in.empty()) json["tested_in"] = verdict.tested_in;
    if (const auto& leak = verdict.leak) {
        json["leak"] = {{"kind", leak->kind},
                        {"function", leak->function},
                        {"address", fmt::format("{:#010x}", leak->address)},
                        {"secret", leak->secret},
                        {"variation", leak->variation}};
        if (!leak->caller.empty()) json["leak"]["caller"] = leak->caller;
    }
    return json;
}

}  // namespace

std::string in_words(const Leak& leak) {
    return fmt::format("{} {} in {} depends on the {}", leak.kind == "address" ? "an" : "a",
                       leak.kind, leak.function, leak.secret);
}

Answer Review::answer() const {
    if (runner::went_wrong(file)) return Answer::no;
    Answer worst = idle_filters.empty() ? Answer::yes : Answer::unknown;
    for (const auto& verdict : verdicts) {
        if (verdict) worst = std::max(worst, verdict->answer());
    }
    return worst;
}

results::Row with_verdict(results::Row row, const Verdict& verdict) {
    if (verdict.leak) {
        row = results::row_for(row, Outcome::failed,
                               "it is not constant-time: " + in_words(*verdict.leak));
    } else if (!verdict.doubt.empty()) {
        row = results::row_for(row, Outcome::skipped,
                               "cannot tell whether it is constant-time: " + verdict.doubt);
    }
    row.unknown.emplace_back(
        "constant_time",
        member_for(verdict).dump(-1, ' ', false, results::Json::error_handler_t::replace));
    return row;
}

}  // namespace espbench::advice::constant_time
