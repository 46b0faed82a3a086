#include "crypto/mbedtls/classic/mpi.hpp"
#include "crypto/mbedtls/provider.hpp"

namespace espbench::crypto::mbed {
namespace {

Status load(Mpi& number, Bytes value) {
    return check(mbedtls_mpi_read_binary(number, value.data(), value.size()), "loading a number");
}

class MpiCalculation : public Calculation {
public:
    Status take_result(MutableBytes out) override {
        EB_TRY(
            check(mbedtls_mpi_write_binary(result_, out.data(), out.size()), "reading the result"));
        return check(mbedtls_mpi_lset(result_, 0), "reading the result");
    }

protected:
    mbedtls_mpi* result() { return result_; }

private:
    Mpi result_;
};

class Multiplication final : public MpiCalculation {
public:
    Status set_up(Bytes left, Bytes right) {
        EB_TRY(load(left_, left));
        return load(right_, right);
    }
    Status run() override {
        return check(mbedtls_mpi_mul_mpi(result(), left_, right_), "multiplying");
    }

private:
    Mpi left_;
    Mpi right_;
};

class Exponentiation final : public MpiCalculation {
public:
    Status set_up(Bytes base, Bytes exponent, Bytes modulus) {
        EB_TRY(load(base_, base));
        EB_TRY(load(exponent_, exponent));
        return load(modulus_, modulus);
    }
    Status run() override {
        return check(mbedtls_mpi_exp_mod(result(), base_, exponent_, modulus_, montgomery_square_),
                     "exponentiating");
    }

private:
    Mpi base_;
    Mpi exponent_;
    Mpi modulus_;
    Mpi montgomery_square_;
};

}  // namespace

Result<Owned<Calculation>> MbedTls::multiplication(Bytes left, Bytes right) {
    return make_set_up<Multiplication>(left, right);
}

Result<Owned<Calculation>> MbedTls::exponentiation(Bytes base, Bytes exponent, Bytes odd_modulus) {
    return make_set_up<Exponentiation>(base, exponent, odd_modulus);
}

}  // namespace espbench::crypto::mbed
