// Fingerprints of the answers of OpenSSL 3.6.5. Written by `make post-quantum-answers`.
{"crypto.kem.mlkem768.keygen", 0x535db11fe8910aeeU},
{"crypto.kem.mlkem768.encapsulate", 0x512307cd131a028cU},
{"crypto.kem.mlkem768.decapsulate", 0x13c2310cb6f899b3U},
{"crypto.mldsa.44", 0x532a7262fc9f2f69U},
{"crypto.mldsa.44.sign", 0x0f9a300639610c8bU},
{"crypto.mldsa.44.verify", 0x3349b3f079c133ffU},
