#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "advice/findings/questions.hpp"
#include "advice/findings/rules.hpp"
#include "advice/policy.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings {
namespace {

class Design {
public:
    explicit Design(const Figures& figures) : figures_(figures) {}

    // Takes the answer into the design, and returns the best options.
    std::vector<std::string> decide(Question question, std::string_view when = "") {
        std::erase_if(question.options, [](const Option& option) {
            return !cases::is_a_loggers(option.rows.front());
        });
        const auto result = answer(question, figures_);
        if (!result) return {};
        add(fmt::format("{}{}", result->action, when), result->ground);
        if (!question.caveat.empty()) caveats_.push_back(question.caveat);
        return result->best;
    }

    // For a choice that a few bytes, or software's costs, would get wrong.
    std::vector<std::string> decide_by_time(Question question, std::string name) {
        question.metrics = {Metric::cost};
        auto best = figures_.has_times() ? decide(question) : std::vector<std::string>{};
        if (best.empty()) left_open_.push_back(std::move(name));
        return best;
    }

    void keep_session(questions::TlsVersion version) {
        const Traits saving = cases::saving_a_session(version.id);
        const results::Row* row = figures_.row(saving);
        const auto bytes =
            row != nullptr ? results::find_named(row->counters, "session_bytes") : std::nullopt;
        if (!(bytes > 0.0 && bytes <= UINT32_MAX)) return;
        Ground ground{"A saved session",
                      {figures_.bar(std::string(version.name), *bytes, Metric::traffic)}};
        figures_.cite({saving}, ground);
        ground.remarks.push_back(
            fmt::format("The room has {}. A server with a longer certificate or ticket needs more.",
                        kMarginInWords));
        add(fmt::format("keep the {} session through sleep, with room for {}", version.name,
                        rounded_up(with_margin(static_cast<std::uint64_t>(bytes.value_or(0))))),
            ground);
    }

    std::optional<Finding> finish() && {
        if (const auto heap = tls_reservation(figures_)) {
            add(heap->action, heap->ground);
            if (!heap->caveat.empty()) caveats_.push_back(heap->caveat);
        }
        if (finding_.grounds.empty()) return std::nullopt;
        if (!left_open_.empty()) {
            caveats_.push_back(fmt::format("Left open: {}. {}", listed(left_open_, "and"),
                                           figures_.has_times()
                                               ? "The figures are within noise, or missing."
                                               : "They turn on a chip's speed: see the published "
                                                 "findings, or measure a board with "
                                                 "'espbench run logger --port PORT'."));
        }
        finding_.caveat = fmt::to_string(fmt::join(caveats_, " "));
        return std::move(finding_);
    }

private:
    void add(std::string step, Ground ground) {
        ground.step = std::move(step);
        finding_.grounds.push_back(std::move(ground));
    }

    const Figures& figures_;
    Finding finding_{"For a data logger:"};
    std::vector<std::string> caveats_;
    std::vector<std::string> left_open_;
};

}  // namespace

std::optional<Finding> recommend_for_logger(const results::ResultFile& file) {
    // So that a full run recommends what `run logger` would.
    results::ResultFile relevant{file.run, {}, {}};
    std::set<Traits> present;
    for (const results::Row& row : file.rows) {
        if (!cases::is_a_loggers(row.traits)) continue;
        relevant.rows.push_back(row);
        present.insert(row.traits);
    }
    if (present.size() <= cases::of_a_logger().size() / 2) return std::nullopt;

    using namespace questions;
    const Figures figures(relevant);
    Design design(figures);
    design.decide(keep_alive(), " while awake");
    const Question after_sleep = reconnection();
    const bool resumes =
        design.decide(after_sleep, " after sleep") == std::vector{after_sleep.options.front().name};
    const auto versions = design.decide_by_time(
        tls_version(resumes ? Handshake::resumed : Handshake::full), "the TLS version");
    // TLS 1.2 is ESP-IDF's default.
    const TlsVersion version = std::ranges::count(versions, kTls13.name) != 0 ? kTls13 : kTls12;
    if (resumes) design.keep_session(version);
    design.decide_by_time(server_certificate(version), "the server's certificate");
    design.decide_by_time(device_certificate(version), "the device's certificate");
    design.decide_by_time(group(version), "the group");
    design.decide_by_time(aead(1024), "the cipher");
    design.decide(wpa2_key());
    return std::move(design).finish();
}

}  // namespace espbench::advice::findings
