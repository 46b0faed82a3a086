#include "suites/crypto/answers.hpp"

#include <algorithm>
#include <array>

#include "core/sampler.hpp"

namespace espbench::suites {
namespace {

struct KnownAnswer {
    std::string_view id;
    std::uint64_t fingerprint;
};

constexpr auto kKnownAnswers = std::to_array<KnownAnswer>({
#include "suites/crypto/known_answers.inc"
#include "suites/crypto/post_quantum_answers.inc"
});

Status expect_fingerprint(std::string_view id, std::uint64_t actual) {
    const auto* known = std::ranges::find(kKnownAnswers, id, &KnownAnswer::id);
    EB_TRY(require(known != kKnownAnswers.end(), kChecking, "no answer is known for this case"));
    return require(actual == known->fingerprint, kChecking, "it differs from OpenSSL's");
}

}  // namespace

Status expect_known_answer(std::string_view id, std::initializer_list<MutableBytes> parts) {
    std::uint64_t actual = fingerprint({});
    for (const MutableBytes part : parts) {
        actual = fingerprint(part, actual);
        std::ranges::fill(part, 0);
    }
    return expect_fingerprint(id, actual);
}

Status expect_known_input(std::string_view id, Bytes input) {
    return expect_fingerprint(id, fingerprint(input));
}

Status expect_equal(MutableBytes answer, Bytes expected) {
    const bool equal = std::ranges::equal(answer, expected);
    std::ranges::fill(answer, 0);
    return require(equal, kChecking, "it is not the expected one");
}

Status expect_refusal(const Status& attempt) {
    EB_TRY(require(!attempt, kChecking, "a forged input was accepted"));
    return attempt.error().kind == Error::Kind::failed ? Status{} : attempt;
}

}  // namespace espbench::suites
