#include "suites/crypto/signatures.hpp"

#include <algorithm>

#include "suites/crypto/answers.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using KeyLoader = FunctionRef<Result<Owned<crypto::Key>>()>;

// Measures `steps`, which use `key`: loaded once, or before every iteration for a cold case.
Status measure_with_key(Bench& bench, const SignatureCase& subject, Owned<crypto::Key>& key,
                        KeyLoader load, Steps steps) {
    const auto reload = [&]() -> Status {
        key = nullptr;
        key = EB_TRY(load());
        return {};
    };
    if (subject.warmth == SignatureCase::Warmth::cold) {
        steps.before = reload;
    } else {
        EB_TRY(reload());
    }
    return bench.measure(steps);
}

}  // namespace

Status expect_signature(crypto::Key& key, crypto::SignatureScheme scheme, crypto::Hash hash,
                        Bytes signature) {
    const Status genuine = key.verify(scheme, digest_for(hash), signature);
    if (!genuine && genuine.error().kind != Error::Kind::failed) return genuine;
    EB_TRY(require(static_cast<bool>(genuine), kChecking, "the signature does not verify"));
    return expect_refusal(key.verify(scheme, {hash, key_of(crypto::digest_size(hash))}, signature));
}

// Signatures may be random, so ours is judged by a verifier that has first passed OpenSSL's.
Status measure_sign(Bench& bench, crypto::Provider& provider, const SignatureCase& subject) {
    const auto verifier = EB_TRY(provider.load_public_key(subject.keys.public_key));
    const crypto::Digest digest = digest_for(subject.hash);
    EB_TRY(verifier->verify(subject.scheme, digest, subject.openssl_signature));
    const Buffer signature = EB_TRY(Buffer::zeroed(kMaxSignatureSize));
    std::size_t size = 0;
    Owned<crypto::Key> key;
    return measure_with_key(
        bench, subject, key, [&] { return provider.load_private_key(subject.keys.private_key); },
        {
            .operation = [&]() -> Status {
                size = EB_TRY(key->sign(subject.scheme, digest, signature));
                return {};
            },
            .check =
                [&] {
                    const Status verdict = expect_signature(*verifier, subject.scheme, subject.hash,
                                                            signature.first(size));
                    std::ranges::fill(signature, 0);
                    return verdict;
                },
        });
}

Status measure_verify(Bench& bench, crypto::Provider& provider, const SignatureCase& subject) {
    const crypto::Digest digest = digest_for(subject.hash);
    const crypto::Digest other{subject.hash, key_of(digest.value.size())};
    Owned<crypto::Key> key;
    return measure_with_key(
        bench, subject, key, [&] { return provider.load_public_key(subject.keys.public_key); },
        {
            .operation =
                [&] { return key->verify(subject.scheme, digest, subject.openssl_signature); },
            .check =
                [&] {
                    return expect_refusal(
                        key->verify(subject.scheme, other, subject.openssl_signature));
                },
        });
}

}  // namespace espbench::suites
