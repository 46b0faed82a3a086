// The arithmetic of mbedtls_tuning against OpenSSL, on this PC and on the core that it is for.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"
#include "tuning/hard_cases.hpp"

namespace espbench::test::tuning {
namespace {

// As tests/rv32/answers.cpp reads and writes them.
std::string framed(const Octets& bytes) {
    return std::string{static_cast<char>(bytes.size()), static_cast<char>(bytes.size() >> 8U)} +
           std::string(bytes.begin(), bytes.end());
}

TEST(TuningArithmetic, AnswersAsOpenSslDoesHereAndOnRv32) {
    const TemporaryFolder folder;
    std::string questions;
    for (const HardCase& each : HardCases::all()) questions += framed(each.question);
    write_file(folder / "questions", questions);
    const Finished emulated =
        run({"env", "--chdir", folder.path(), "qemu-system-riscv32", "-M", "virt", "-bios", "none",
             "-nodefaults", "-display", "none", "-semihosting", "-kernel",
             in_project("build-rv32/bin/answers.elf")});
    ASSERT_EQ(emulated.status, 0) << emulated.out << emulated.err;
    const std::string answers = slurp(folder / "answers");

    std::size_t place = 0;
    for (const auto& [name, asked, is_valid] : HardCases::all()) {
        const Octets expected = reference_answer(asked);
        if (is_valid) {
            EXPECT_EQ(expected, Octets{*is_valid}) << name << " is not what it should be";
        }
        EXPECT_EQ(our_answer(asked), expected) << name;
        const std::string frame = framed(expected);
        ASSERT_EQ(answers.substr(place, frame.size()), frame) << name << " on rv32";
        place += frame.size();
    }
}

template <class Curve>
void expect_the_constants_of(const ReferenceCurve& curve) {
    const auto bytes_of = [&](const auto& number) {
        Octets bytes(curve.size);
        mbedtls_tuning::write_words(bytes.data(), number.data(), number.size());
        return bytes;
    };
    const auto in_field = [&](const Big& number) {
        return (number * curve.beyond % curve.p).bytes(curve.size);
    };
    EXPECT_EQ(bytes_of(Curve::kPrime), curve.p.bytes(curve.size));
    EXPECT_EQ(bytes_of(Curve::kOrder), curve.n.bytes(curve.size));
    EXPECT_EQ(bytes_of(Curve::kB), curve.b.bytes(curve.size));
    EXPECT_EQ(bytes_of(Curve::kRSquared), in_field(curve.beyond));
    for (unsigned i = 0; i < Curve::kOddMultiples.size(); ++i) {
        const Coordinates multiple = curve.sum(2 * i + 1);
        EXPECT_EQ(bytes_of(Curve::kOddMultiples[i].x), in_field(multiple.x)) << i;
        EXPECT_EQ(bytes_of(Curve::kOddMultiples[i].y), in_field(multiple.y)) << i;
    }
}

TEST(TuningArithmetic, ItsConstantsAndTablesAreTheCurves) {
    expect_the_constants_of<mbedtls_tuning::P256>(ReferenceCurve::of_size(32));
    expect_the_constants_of<mbedtls_tuning::P384>(ReferenceCurve::of_size(48));
}

}  // namespace
}  // namespace espbench::test::tuning
