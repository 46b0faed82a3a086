// The recipes once more, from their standards and with OpenSSL.
#include <algorithm>

#include <openssl/bn.h>

#include "oracle.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/crypto/measurement_keys.hpp"
#include "suites/recipes/inputs.hpp"
#include "suites/recipes/quic_vectors.hpp"
#include "support/octets.hpp"

namespace espbench::oracle {
namespace {

using namespace suites;
using test::joined;
using test::number;

Data sha256(Bytes message) {
    Data digest(32);
    must(EVP_Digest(message.data(), message.size(), digest.data(), nullptr, EVP_sha256(), nullptr));
    return digest;
}

// With `header`, the mode is GCM and the tag follows the text.
Data encrypt(const EVP_CIPHER* cipher, Bytes key, Bytes iv, Bytes input, Bytes header = {}) {
    const auto owner = own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    EVP_CIPHER_CTX* context = owner.get();
    must(EVP_EncryptInit(context, cipher, key.data(), iv.data()));
    int size = 0;
    if (!header.empty())
        must(EVP_EncryptUpdate(context, nullptr, &size, header.data(), length(header)));
    Data output(input.size());
    must(EVP_EncryptUpdate(context, output.data(), &size, input.data(), length(input)));
    if (header.empty()) return output;
    Data tag(crypto::kTagSize);
    must(EVP_EncryptFinal_ex(context, tag.data(), &size));
    must(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, length(tag), tag.data()));
    return joined({output, tag});
}

Data ssh_string(Bytes bytes) {
    return joined({number(bytes.size(), 4), bytes});
}

void ssh_kex(EVP_PKEY* host_key) {
    const Data shared = x25519_with_itself(kX25519Share.private_value);
    const auto value = own(BN_bin2bn(shared.data(), length(shared), nullptr), BN_free);
    // OpenSSL's MPI format is SSH's mpint.
    Data secret(static_cast<std::size_t>(BN_bn2mpi(value.get(), nullptr)));
    BN_bn2mpi(value.get(), secret.data());
    const Data blob =
        joined({ssh_string(bytes_of("ssh-ed25519")), ssh_string(raw_public_key(host_key))});
    const Data hash = sha256(joined(
        {ssh_string(bytes_of(kSshClientVersion)), ssh_string(bytes_of(kSshServerVersion)),
         ssh_string(kSshClientKexInit), ssh_string(kSshServerKexInit), ssh_string(blob),
         ssh_string(kX25519Share.public_value), ssh_string(kX25519Share.public_value), secret}));
    const auto key = [&](const char* letter) {
        const Data first = sha256(joined({secret, hash, bytes_of(letter), hash}));
        return joined({first, sha256(joined({secret, hash, first}))});
    };
    print("crypto.recipe.ssh-kex-curve25519", {sign(host_key, hash), key("C"), key("D")});
}

void ssh_packet(std::size_t size) {
    const auto chacha20 = [](Bytes key, std::uint8_t block, Bytes input) {
        const Data counter{block, 0, 0, 0, 0, 0, 0, 0};
        return encrypt(EVP_chacha20(), key, joined({counter, number(kPacketNumber, 8)}), input);
    };
    const Data packet = joined({chacha20(key_of(64).last(32), 0, number(size, 4)),
                                chacha20(key_of(32), 1, pattern(size))});
    const Data mac_key = chacha20(key_of(32), 0, Data(32));
    Data tag(crypto::kTagSize);
    must(EVP_Q_mac(nullptr, "POLY1305", nullptr, nullptr, nullptr, mac_key.data(), mac_key.size(),
                   packet.data(), packet.size(), tag.data(), tag.size(), nullptr));
    print(fmt::format("crypto.recipe.ssh-packet-chachapoly/{}", size), {packet, tag});
}

void quic_packet(std::size_t size) {
    Data nonce = number(kPacketNumber, crypto::kNonceSize);
    std::ranges::transform(nonce, rfc9001::kIv, nonce.begin(), std::bit_xor<std::uint8_t>());
    const Data sealed =
        encrypt(EVP_aes_128_gcm(), rfc9001::kKey, nonce, pattern(size), kQuicHeader);
    // The sample starts four bytes after the start of the two-byte packet number.
    const Data mask =
        encrypt(EVP_aes_128_ecb(), rfc9001::kHeaderKey, {}, Bytes(sealed).subspan(2, 16));
    auto header = kQuicHeader;
    header[0] ^= static_cast<std::uint8_t>(mask[0] & 0x1fU);
    header[header.size() - 2] ^= mask[1];
    header[header.size() - 1] ^= mask[2];
    print(fmt::format("crypto.recipe.quic-packet/{}", size), {header, sealed});
}

}  // namespace

void print_ed25519_and_recipes() {
    const auto key =
        own(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, kKeyBytes.data(), 32),
            EVP_PKEY_free);
    print("crypto.eddsa.ed25519", {raw_public_key(key.get())});
    for (const char* id : {"crypto.eddsa.ed25519.sign", "crypto.eddsa.ed25519.verify"})
        print(id, {sign(key.get(), message_to_sign(0))});

    ssh_kex(key.get());
    for (const std::size_t size : kPacketSizes) {
        ssh_packet(size);
        quic_packet(size);
    }

    // What RFC 7515, A.3 signs.
    print(
        "crypto.recipe.jwt-es256-sign",
        {sha256(bytes_of("eyJhbGciOiJFUzI1NiJ9.eyJpc3MiOiJqb2UiLA0KICJleHAiOjEzMDA4MTkzODAsDQogImh0"
                         "dHA6Ly9leGFtcGxlLmNvbS9pc19yb290Ijp0cnVlfQ"))});

    Data text(crypto::base64_size(1024) + 1);
    text.resize(static_cast<std::size_t>(EVP_EncodeBlock(text.data(), pattern(1024).data(), 1024)));
    print("crypto.recipe.base64-decode/1024", {text});
}

}  // namespace espbench::oracle
