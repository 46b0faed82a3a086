#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {
namespace {

class X509Verifier final : public ChainVerifier {
public:
    Status add_certificate(Bytes der) override { return add(chain_, der); }
    Status add_anchor(Bytes der) override { return add(anchors_, der); }

    Status verify(const char* hostname) override {
        EB_TRY(require(chain_->version != 0, "verifying the chain", "it is empty"));
        std::uint32_t flags = 0;
        const int code =
            mbedtls_x509_crt_verify(chain_, anchors_, nullptr, hostname, &flags, nullptr, nullptr);
        if (code != MBEDTLS_ERR_X509_CERT_VERIFY_FAILED) return check(code, "verifying the chain");
        return failure("verifying the chain", explain_verification(flags), code);
    }

private:
    static Status add(Certificates& list, Bytes der) {
        return check(mbedtls_x509_crt_parse_der(list, der.data(), der.size()),
                     "parsing a certificate");
    }

    Certificates chain_;
    Certificates anchors_;
};

}  // namespace

Result<Owned<ChainVerifier>> MbedTls::chain_verifier() {
    return make_owned<X509Verifier>();
}

}  // namespace espbench::crypto::mbed
