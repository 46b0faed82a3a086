// What the tests of the link and ota cases share.
#pragma once

#include <algorithm>
#include <string>

#include "core/bench.hpp"
#include "core/settings.hpp"
#include "support/expect.hpp"

namespace espbench::test::links {

inline void set(const char* name, std::string_view value) {
    must(settings::override_for_this_run(name, must(Buffer::copy_of(bytes_of(value)))));
}

inline std::string condition(const Row& row, std::string_view name) {
    const auto* found = std::ranges::find(row.conditions, name, &Condition::name);
    return found == row.conditions.end() ? "" : found->value.c_str();
}

// "ok", or the outcome and its reason.
inline std::string verdict(const Row& row) {
    const std::string outcome(name_of(row.outcome));
    return row.outcome == Outcome::ok ? outcome : outcome + ": " + row.reason.c_str();
}

// With no memory pass, since the probe would count the heap of the servers' threads too.
inline Row run_case(const Case& subject) {
    Bench bench(subject, {.samples = 2, .meters_memory = false});
    must(bench.run());
    return bench.row();
}

}  // namespace espbench::test::links
