version: "1.0.0"
description: Faster TLS handshakes under ESP-IDF's own Mbed TLS, with no change to your code
license: Apache-2.0
tags:
  - tls
  - mbedtls
  - ecdsa
  - x25519
dependencies:
  idf: ">=5.4,<6.1"
  espressif/libsodium: "^1.0.20"
