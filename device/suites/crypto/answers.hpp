// Checks of a timed answer. Each wipes what it has checked, so that no answer passes twice.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "core/bytes.hpp"
#include "core/result.hpp"

namespace espbench::suites {

// FNV-1a over the parts. It owes nothing to the libraries under test.
constexpr std::uint64_t fingerprint(Bytes data, std::uint64_t hash = 0xcbf29ce484222325U) {
    for (const std::uint8_t byte : data) hash = (hash ^ byte) * 0x100000001b3U;
    return hash;
}

// Whether the parts, joined, are what OpenSSL computes for the case `id` (known_answers.inc).
Status expect_known_answer(std::string_view id, std::initializer_list<MutableBytes> parts);

// The same for what a set-up has computed and the case goes on to use. It wipes nothing.
Status expect_known_input(std::string_view id, Bytes input);

Status expect_equal(MutableBytes answer, Bytes expected);

// Whether an attempt with a forged input was refused, and not merely short of memory.
Status expect_refusal(const Status& attempt);

}  // namespace espbench::suites
