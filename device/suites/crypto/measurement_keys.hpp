// Fixed, public keys, so that `crypto` works from a bare console and counts repeat. They protect
// nothing and never touch a socket. OpenSSL made them, and every signature and ciphertext here.
#pragma once

#include "core/bytes.hpp"

namespace espbench::suites {

struct KeyPair {
    Bytes private_key;  // PKCS#8.
    Bytes public_key;   // SubjectPublicKeyInfo.
    Bytes signature;    // PKCS#1 v1.5 or ECDSA, of digest_for() the hash that its case uses.
};

extern const KeyPair kRsa2048, kRsa3072, kRsa4096;
extern const KeyPair kP256, kP384, kP521, kSecp256k1, kBrainpool256;
extern const Bytes kRsa2048PssSignature;
extern const Bytes kRsa2048Ciphertext;  // OAEP, of key_of(32).

struct KeyShare {
    Bytes private_value;
    Bytes public_value;
};

extern const KeyShare kP256Share, kP384Share, kP521Share, kBrainpool256Share, kX25519Share,
    kModp2048Share;

// Every key of a chain is of one type. The dates run from 1970, where a chip's clock starts, to
// 9999.
struct Chain {
    Bytes leaf;
    Bytes intermediate;
    Bytes root;
};

extern const Chain kRsa2048Chain, kRsa4096Chain, kP256Chain, kP384Chain;
inline constexpr const char* kLeafHostname = "device.example";

}  // namespace espbench::suites
