#include "suites/wifi/verdicts.hpp"

#include <algorithm>
#include <utility>

#include "core/settings.hpp"

namespace espbench::suites::wifi {
namespace {

std::uint32_t method_bit(const Profile& profile) {
    return 1U << static_cast<unsigned>(profile.network().security);
}

}  // namespace

void Verdicts::refuse(const Profile& profile, const Error& error) {
    Verdict& verdict = of(profile);
    verdict.refused_methods |= method_bit(profile);
    verdict.refusal = error;
    verdict.refusal.step = "not tried again, after a refusal earlier in this run";
}

Status Verdicts::may_show(const Profile& profile) {
    const Verdict& verdict = of(profile);
    const std::uint32_t relevant = verdict.was_accepted ? method_bit(profile) : ~0U;
    return (verdict.refused_methods & relevant) == 0 ? Status{} : verdict.refusal;
}

Verdicts::Verdict& Verdicts::of(const Profile& profile) {
    const std::uint32_t run = settings::run_number();
    if (std::exchange(run_number_, run) != run) verdicts_.clear();
    auto* found = std::ranges::find(verdicts_, profile.fingerprint(), &Verdict::fingerprint);
    if (found != verdicts_.end()) return *found;
    if (verdicts_.full()) verdicts_.clear();
    return verdicts_.push_back({.fingerprint = profile.fingerprint()});
}

}  // namespace espbench::suites::wifi
