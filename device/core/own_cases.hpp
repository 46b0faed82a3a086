// What a program with cases of its own includes (docs/own-cases.md).
#pragma once

#include <utility>

#include "core/bench.hpp"
#include "core/catalog.hpp"

namespace espbench {

// The program defines this, and the port's main() serves it.
void declare_cases(Catalog& catalog);

// Measures function(input), which must equal `expected`. The input reaches the function at run
// time, so the compiler cannot work the answer out in advance.
template <class Function, class Input, class Expected>
Status measure_function(Bench& bench, const Function& function, const Input& input,
                        const Expected& expected) {
    decltype(function(input)) answer{};
    bool is_fresh = false;
    return bench.measure({
        .operation = [&]() -> Status {
            answer = function(input);
            is_fresh = true;
            return {};
        },
        .check =
            [&] {
                return require(std::exchange(is_fresh, false) && answer == expected, kChecking,
                               "it is not the expected one");
            },
    });
}

}  // namespace espbench
