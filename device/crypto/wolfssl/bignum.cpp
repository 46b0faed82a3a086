#include <array>
#include <tuple>

#include <wolfssl/wolfcrypt/wolfmath.h>

#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {
namespace {

using Number = Context<mp_int, mp_init, mp_clear>;

// `Function` takes `Count` operands, and then the result.
template <auto Function, std::size_t Count>
class MpCalculation final : public Calculation {
public:
    Status set_up(const std::array<Bytes, Count>& values) {
        for (std::size_t i = 0; i < Count; ++i) {
            EB_TRY(check(
                mp_read_unsigned_bin(operands_[i], values[i].data(), signed_length(values[i])),
                "loading a number"));
        }
        return {};
    }

    Status run() override {
        const auto call = [&](auto&... operands) { return Function(operands..., result_); };
        return check(std::apply(call, operands_), "calculating");
    }

    Status take_result(MutableBytes out) override {
        EB_TRY(check(mp_to_unsigned_bin_len(result_, out.data(), signed_length(out)),
                     "reading the result"));
        mp_zero(&*result_);
        return {};
    }

private:
    std::array<Number, Count> operands_;
    Number result_;
};

}  // namespace

Result<Owned<Calculation>> WolfSsl::multiplication(Bytes left, Bytes right) {
    return make_set_up<MpCalculation<mp_mul, 2>>(std::array{left, right});
}

Result<Owned<Calculation>> WolfSsl::exponentiation(Bytes base, Bytes exponent, Bytes odd_modulus) {
    return make_set_up<MpCalculation<mp_exptmod, 3>>(std::array{base, exponent, odd_modulus});
}

}  // namespace espbench::crypto::wolf
