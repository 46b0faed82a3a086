// What most tests include.
#pragma once

#include <stdexcept>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/result.hpp"
#include "core/row.hpp"
#include "support/strings.hpp"

namespace espbench::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

// The error in words, or "" for a success.
template <class T>
std::string error_of(const Result<T>& result) {
    StringWriter text;
    if (!result) describe(result.error(), text);
    return text.text();
}

// The value of a result that a test cannot go on without.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(error_of(result));
    return result.take();
}

}  // namespace espbench::test
