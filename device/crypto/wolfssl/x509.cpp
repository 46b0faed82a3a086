// wolfSSL verifies a certificate while it parses it, so verifying a chain parses it again.
#include <algorithm>
#include <cstring>

#include <wolfssl/error-ssl.h>
// The name of a parsed certificate can be checked only by an internal call.
#include <wolfssl/internal.h>

#include "core/fixed_vector.hpp"
#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {
namespace {

constexpr const char* kParsing = "parsing a certificate";
constexpr const char* kVerifying = "verifying the chain";
constexpr std::size_t kMaxChainLength = 8;

class Certificate {
public:
    Certificate() = default;
    Certificate(const Certificate&) = delete;
    Certificate& operator=(const Certificate&) = delete;
    ~Certificate() {
        if (der_.size() != 0) wc_FreeDecodedCert(&fields_);
    }

    Status set_up(Bytes der) {
        der_ = EB_TRY(Buffer::copy_of(der));
        wc_InitDecodedCert(&fields_, der_.data(), length(der_), nullptr);
        return check(wc_ParseCert(&fields_, CERT_TYPE, NO_VERIFY, nullptr), kParsing);
    }

    [[nodiscard]] Bytes der() const { return der_; }
    [[nodiscard]] bool is_authority() const { return fields_.isCA != 0; }
    Status check_name(const char* hostname) {
        return check(CheckHostName(&fields_, hostname, std::strlen(hostname), 0, 0), kVerifying);
    }

private:
    Buffer der_;  // The fields point into it.
    DecodedCert fields_;
};

class ManagerVerifier final : public ChainVerifier {
public:
    Status set_up() { return manager_ ? Status{} : out_of_memory(kVerifying); }

    Status add_certificate(Bytes der) override {
        EB_TRY(require(!chain_.full(), kParsing, "the chain is too long"));
        chain_.push_back(EB_TRY(make_set_up<Certificate>(der)));
        return {};
    }

    Status add_anchor(Bytes der) override {
        return call(wolfSSL_CertManagerLoadCABuffer, der, kParsing);
    }

    // As wolfSSL's TLS does it: from the top, trusting each intermediate once it has passed.
    Status verify(const char* hostname) override {
        EB_TRY(require(!chain_.empty(), kVerifying, "it is empty"));
        for (std::size_t depth = chain_.size() - 1; depth > 0; --depth) {
            const Certificate& issuer = *chain_[depth];
            EB_TRY(require(issuer.is_authority(), kVerifying, "an issuer is no CA"));
            EB_TRY(call(wolfSSL_CertManagerVerifyBuffer, issuer.der(), kVerifying));
            EB_TRY(add_anchor(issuer.der()));
        }
        EB_TRY(call(wolfSSL_CertManagerVerifyBuffer, chain_[0]->der(), kVerifying));
        return hostname == nullptr ? Status{} : chain_[0]->check_name(hostname);
    }

private:
    Status call(decltype(&wolfSSL_CertManagerVerifyBuffer) function, Bytes der, const char* step) {
        return check_success(
            function(manager_.get(), der.data(), signed_length(der), WOLFSSL_FILETYPE_ASN1), step);
    }

    FreedBy<WOLFSSL_CERT_MANAGER, wolfSSL_CertManagerFree> manager_{wolfSSL_CertManagerNew()};
    FixedVector<Owned<Certificate>, kMaxChainLength> chain_;
};

}  // namespace

Result<Owned<ChainVerifier>> WolfSsl::chain_verifier() {
    return make_set_up<ManagerVerifier>();
}

}  // namespace espbench::crypto::wolf
