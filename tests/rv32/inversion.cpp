// Holds the tuning component's inversion against Mbed TLS's own, on the core that it is written
// for.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/own_cases.hpp"
#include "core/port.hpp"

using Limb = std::uint32_t;
using Invert = void(Limb*, Limb*, const Limb*, std::size_t, const Limb*, std::size_t, Limb*);
// NOLINTNEXTLINE(readability-identifier-naming): the linker's names.
extern "C" Invert __real_mbedtls_mpi_core_gcd_modinv_odd, __wrap_mbedtls_mpi_core_gcd_modinv_odd;

namespace {

using namespace espbench;

constexpr std::size_t kMostLimbs = 9;
using Number = std::array<Limb, kMostLimbs>;

struct Answer {
    Number gcd{};
    Number inverse{};
    double instructions = 0;
};

// Rich in the limbs at which a carry goes wrong.
Number draw(std::size_t limbs) {
    Number number{};
    // NOLINTBEGIN(concurrency-mt-unsafe): the core has one thread.
    std::generate_n(number.begin(), limbs, [] {
        const auto any = static_cast<Limb>(std::rand()) * 3 + static_cast<Limb>(std::rand());
        return std::array<Limb, 6>{
            0, 1, ~0U, 1U << 31U, any, any}[static_cast<Limb>(std::rand()) % 6];
    });
    // NOLINTEND(concurrency-mt-unsafe)
    return number;
}

Answer invert(Invert* function, const Number& number, std::size_t number_limbs,
              const Number& modulus, std::size_t limbs) {
    Answer answer{.inverse = number};  // In place, as the library allows.
    std::array<Limb, 5 * kMostLimbs> scratch{};
    const port::Instant start = port::start_timer();
    function(answer.gcd.data(), answer.inverse.data(), answer.inverse.data(), number_limbs,
             modulus.data(), limbs, scratch.data());
    answer.instructions = port::read_timer(start).value;
    if (answer.gcd != Number{1}) answer.inverse = {};  // There is none.
    return answer;
}

Status compare(std::size_t number_limbs, std::size_t limbs) {
    std::optional<double> instructions;
    for (int trial = 0; trial < 30; ++trial) {
        Number modulus = draw(limbs);
        modulus[0] |= 3U;
        const Number number = trial == 0 ? Number{} : draw(number_limbs);
        if (std::lexicographical_compare(modulus.rbegin(), modulus.rend(), number.rbegin(),
                                         number.rend()))
            continue;
        const Answer ours =
            invert(__wrap_mbedtls_mpi_core_gcd_modinv_odd, number, number_limbs, modulus, limbs);
        const Answer theirs =
            invert(__real_mbedtls_mpi_core_gcd_modinv_odd, number, number_limbs, modulus, limbs);
        EB_TRY(require(ours.gcd == theirs.gcd && ours.inverse == theirs.inverse, kChecking,
                       "it differs from Mbed TLS's"));
        EB_TRY(require(ours.instructions == instructions.value_or(ours.instructions), kChecking,
                       "its count depends on the data"));
        instructions = ours.instructions;
    }
    return {};
}

}  // namespace

void espbench::declare_cases(Catalog& catalog) {
    catalog.add(CaseId("inversion"), Effort::heavy, [](Bench& bench) {
        return bench.measure({.operation = []() -> Status {
            for (const std::size_t limbs : {1U, 2U, 3U, 8U, kMostLimbs}) {
                EB_TRY(compare(limbs, limbs));
                EB_TRY(compare((limbs + 1) / 2, limbs));
            }
            return {};
        }});
    });
}
