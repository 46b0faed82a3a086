// What `run --constant-time` has found. docs/constant-time.md says what it can and cannot see.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advice/policy.hpp"
#include "results/model.hpp"

namespace espbench::advice::constant_time {

// The first instruction at which two values of a secret part.
struct Leak {
    std::string kind;  // "branch", "address" or "division".
    std::string function;
    std::string caller;  // Empty if it is not known.
    std::uint32_t address = 0;
    std::string secret;
    std::string variation;
};

// Of one case that declares a secret.
struct Verdict {
    std::vector<std::string> secrets{};
    std::size_t values = 0;  // How many other values they were given.
    std::optional<Leak> leak{};
    std::string doubt{};  // Why it is no pass, though no leak was found.
    // In a pass: the functions with a branch that tests a secret, and went the same way each time.
    std::vector<std::string> tested_in{};

    [[nodiscard]] Answer answer() const {
        return leak ? Answer::no : doubt.empty() ? Answer::yes : Answer::unknown;
    }
};

// "an address in mbedtls_aes_crypt_ecb depends on the key"
std::string in_words(const Leak& leak);

struct Review {
    results::ResultFile file;
    std::vector<std::optional<Verdict>> verdicts{};  // For each of its rows.
    std::vector<std::string> idle_filters{};         // None of their cases has a verdict.

    [[nodiscard]] Answer answer() const;
};

// Gives the row its member `constant_time`. One that leaks becomes failed and a doubtful one
// skipped, so that no other view of the file takes them for passes.
results::Row with_verdict(results::Row row, const Verdict& verdict);

}  // namespace espbench::advice::constant_time
