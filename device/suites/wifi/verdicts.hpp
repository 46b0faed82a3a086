#pragma once

#include <cstdint>

#include "core/fixed_vector.hpp"
#include "suites/wifi/profile.hpp"

namespace espbench::suites::wifi {

// What networks have said to credentials in this run. Refused ones are not shown again, since a few
// wrong passwords lock an account.
class Verdicts {
public:
    void accept(const Profile& profile) { of(profile).was_accepted = true; }
    void refuse(const Profile& profile, const Error& error);

    // By any method.
    bool were_accepted(const Profile& profile) { return of(profile).was_accepted; }
    // Where another method has been accepted, a refusal is of its own method alone.
    Status may_show(const Profile& profile);

private:
    struct Verdict {
        std::uint32_t fingerprint = 0;
        bool was_accepted = false;
        std::uint32_t refused_methods = 0;  // A bit for each WifiSecurity.
        Error refusal{};
    };

    Verdict& of(const Profile& profile);

    FixedVector<Verdict, 8> verdicts_;  // The settings of one run make six at most.
    std::uint32_t run_number_ = 0;
};

}  // namespace espbench::suites::wifi
