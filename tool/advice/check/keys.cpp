#include "advice/check/keys.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "lab/certificates.hpp"

namespace espbench::advice {
namespace {

KeyType rsa(int bits) {
    return {fmt::format("RSA-{}", bits), static_cast<unsigned>(bits)};
}

KeyType ecdsa(const std::string& curve_name) {
    const Curve* curve = find_curve(curve_name);
    if (curve == nullptr) return {curve_name.empty() ? "an unnamed curve" : curve_name};
    return {std::string(curve->label), 0, curve};
}

}  // namespace

const Curve* find_curve(std::string_view openssl_name) {
    const auto* curve = std::ranges::find(kCurves, openssl_name, &Curve::openssl);
    return curve == kCurves.end() ? nullptr : curve;
}

std::string KeyType::name() const {
    return curve != nullptr ? std::string(curve->name) : fmt::format("rsa{}", rsa_bits);
}

KeyType key_type_of(const X509* certificate) {
    const EVP_PKEY* key = X509_get0_pubkey(certificate);
    if (key == nullptr) return {"a key of an unknown kind"};
    if (EVP_PKEY_is_a(key, "RSA") != 0) return rsa(EVP_PKEY_get_bits(key));
    if (EVP_PKEY_is_a(key, "EC") != 0) return ecdsa(lab::curve_of(key));
    return {OBJ_nid2sn(EVP_PKEY_get_base_id(key))};
}

KeyType signing_key_type_of(X509* certificate) {
    int algorithm = NID_undef;
    X509_get_signature_info(certificate, nullptr, &algorithm, nullptr, nullptr);
    const ASN1_BIT_STRING* signature = nullptr;
    X509_get0_signature(&signature, nullptr, certificate);
    const int size = ASN1_STRING_length(signature);
    if (algorithm == NID_rsaEncryption || algorithm == NID_rsassaPss) return rsa(8 * size);
    if (algorithm != NID_X9_62_id_ecPublicKey) return {OBJ_nid2sn(algorithm)};
    // Two numbers of the curve's length, and up to nine bytes of DER.
    return ecdsa(size <= 72 ? "prime256v1" : size <= 104 ? "secp384r1" : "secp521r1");
}

}  // namespace espbench::advice
