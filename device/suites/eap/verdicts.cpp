#include "suites/eap/verdicts.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/access_settings.hpp"
#include "core/frame.hpp"
#include "core/settings.hpp"

namespace espbench::suites {
namespace {

struct Verdict {
    std::uint32_t fingerprint;  // 0 in a free place.
    std::uint16_t refusals_in_a_row;
    std::uint8_t refused_ways;
    std::uint8_t accepted_ways;

    bool operator==(const Verdict&) const = default;
};

// They are a setting, so that they end with the run and the tool can carry them over a restart.
// The settings of one run make ten at most.
using Verdicts = std::array<Verdict, 12>;
using Record = std::array<std::uint8_t, sizeof(Verdicts)>;

Verdicts load_verdicts() {
    const Bytes lent = settings::lent(setting::kVerdicts);
    Record record{};
    if (lent.size() == record.size()) std::ranges::copy(lent, record.begin());
    return std::bit_cast<Verdicts>(record);
}

Verdict& place_for(Verdicts& verdicts, std::uint32_t fingerprint) {
    return *std::find_if(verdicts.begin(), verdicts.end() - 1, [&](const Verdict& verdict) {
        return verdict.fingerprint == fingerprint || verdict.fingerprint == 0;
    });
}

Verdict verdict_on(std::uint32_t fingerprint) {
    Verdicts verdicts = load_verdicts();
    const Verdict& found = place_for(verdicts, fingerprint);
    return found.fingerprint == fingerprint ? found : Verdict{fingerprint, 0, 0, 0};
}

// Timed code calls this, so only news allocates.
void record(const Verdict& verdict) {
    Verdicts verdicts = load_verdicts();
    if (std::exchange(place_for(verdicts, verdict.fingerprint), verdict) == verdict) return;
    if (auto bytes = Buffer::copy_of(std::bit_cast<Record>(verdicts)))
        static_cast<void>(settings::override_for_this_run(setting::kVerdicts, bytes.take()));
}

}  // namespace

Showing::Showing(std::initializer_list<Bytes> parts, unsigned way)
    : way_bit_(static_cast<std::uint8_t>(1U << way)) {
    for (const Bytes part : parts) fingerprint_ = 31 * fingerprint_ + crc32(text_of(part));
    fingerprint_ = std::max<std::uint32_t>(fingerprint_, 1);
}

Status Showing::is_allowed() const {
    const Verdict verdict = verdict_on(fingerprint_);
    // Two in a row mean that a password which worked has been changed.
    const unsigned most_refusals = verdict.accepted_ways != 0 ? 1 : 0;
    return require(
        (verdict.refused_ways & way_bit_) == 0 && verdict.refusals_in_a_row <= most_refusals,
        "not tried again",
        "the password or certificate was refused earlier in this run. If it is right for this "
        "method, run this case by itself");
}

bool Showing::was_accepted() const {
    return verdict_on(fingerprint_).accepted_ways != 0;
}

void Showing::accept() const {
    Verdict verdict = verdict_on(fingerprint_);
    verdict.accepted_ways |= way_bit_;
    verdict.refusals_in_a_row = 0;
    record(verdict);
}

void Showing::refuse() const {
    Verdict verdict = verdict_on(fingerprint_);
    verdict.refused_ways |= way_bit_;
    ++verdict.refusals_in_a_row;
    record(verdict);
}

}  // namespace espbench::suites
