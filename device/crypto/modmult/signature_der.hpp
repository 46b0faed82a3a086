// An ECDSA signature on P-256 as DER: two INTEGERs in a SEQUENCE.
#pragma once

#include "core/result.hpp"
#include "crypto/modmult/curves/number.hpp"

namespace espbench::crypto::modmult {

struct Signature {
    Number r;
    Number s;
};

Result<std::size_t> write_signature(const Signature& signature, MutableBytes out);
// It takes only a signature's one encoding, with both numbers above 0 and below the order.
Result<Signature> read_signature(Bytes der);

}  // namespace espbench::crypto::modmult
