#include "protocols/snmp/usm.hpp"

#include <algorithm>

#include "crypto/legacy/des.hpp"
#include "crypto/secrets.hpp"

namespace espbench::snmp {
namespace {

using crypto::Direction;
using crypto::legacy::Des;
using Digest = std::array<std::uint8_t, crypto::kMaxDigestSize>;

constexpr std::array<std::uint8_t, kMaxMacSize> kBlankMac{};

void put_big_endian(std::uint64_t value, MutableBytes out) {
    for (std::size_t i = out.size(); i-- > 0; value >>= 8U)
        out[i] = static_cast<std::uint8_t>(value);
}

MutableBytes writable(Bytes part, MutableBytes whole) {
    return whole.subspan(static_cast<std::size_t>(part.data() - whole.data()), part.size());
}

MutableBytes room_for(const User& user, Digest& digest) {
    return MutableBytes(digest).first(crypto::digest_size(user.auth->hash));
}

// AES runs in CFB mode, which takes any length.
std::size_t block_size_of(const PrivProtocol& priv) {
    return priv.cipher == Cipher::des ? Des::kBlockSize : 1;
}

// RFC 3414 §8.1.1.1.
void apply_des(Bytes key, Bytes salt, Direction direction, MutableBytes data) {
    Des::Block iv{};
    for (std::size_t i = 0; i < iv.size(); ++i) iv[i] = key[Des::kBlockSize + i] ^ salt[i];
    const Des des(key.first<Des::kBlockSize>());
    direction == Direction::encrypt ? des.encrypt_cbc(iv, data) : des.decrypt_cbc(iv, data);
}

}  // namespace

Status Usm::prepare(const User& user) {
    if (user.auth == nullptr) return {};
    if (!hmac_of(user)) hmac_of(user) = EB_TRY(provider_->hmac(user.auth->hash));
    if (user.priv == nullptr || user.priv->cipher != Cipher::aes) return {};
    constexpr auto kMode = crypto::CipherMode::aes_cfb;
    if (!aes_encryption_) aes_encryption_ = EB_TRY(provider_->cipher(kMode, Direction::encrypt));
    if (!aes_decryption_) aes_decryption_ = EB_TRY(provider_->cipher(kMode, Direction::decrypt));
    // Some chips have no 192-bit keys, which should not come out at the first message.
    return aes_encryption_->set_key(user.priv_key);
}

Result<bool> Usm::verify(const User& user, const Message& message, MutableBytes datagram) {
    if (message.mac.size() != user.auth->mac_size) return false;
    const Octets<kMaxMacSize> claimed(message.mac);
    std::ranges::fill(writable(message.mac, datagram), 0);
    Digest digest{};
    EB_TRY(hmac_of(user)->compute(user.auth_key, datagram, room_for(user, digest)));
    return crypto::same_secret(claimed, Bytes(digest).first(claimed.size()));
}

Result<std::optional<Bytes>> Usm::decrypt(const User& user, const Message& message,
                                          MutableBytes datagram) {
    const Bytes ciphertext = message.payload.content;
    if (message.payload.tag != ber::Tag::octets || message.salt.size() != kSaltSize ||
        ciphertext.size() % block_size_of(*user.priv) != 0) {
        return std::nullopt;
    }
    EB_TRY(apply_cipher(user, message, Direction::decrypt, writable(ciphertext, datagram)));
    return ciphertext;
}

Draft Usm::draft(const User* user, Message& message, const Pdu& pdu, MessageBuffer& buffer) {
    message.mac = message.salt = {};
    if (message.level != Level::no_auth) message.mac = Bytes(kBlankMac).first(user->auth->mac_size);
    if (message.level != Level::auth_priv) return buffer.enclose(message, pdu, 1);

    put_big_endian(next_salt_++, salt_);
    // The IV of DES is made of the salt alone, so the boots go into it here.
    if (user->priv->cipher == Cipher::des) {
        put_big_endian(static_cast<std::uint32_t>(message.boots), MutableBytes(salt_).first(4));
    }
    message.salt = salt_;
    return buffer.enclose(message, pdu, block_size_of(*user->priv));
}

Status Usm::seal(const User* user, const Message& message, const Draft& draft) {
    if (message.level == Level::no_auth) return {};
    if (message.level == Level::auth_priv) {
        EB_TRY(apply_cipher(*user, message, Direction::encrypt, draft.secret));
    }
    Digest digest{};
    EB_TRY(hmac_of(*user)->compute(user->auth_key, draft.whole, room_for(*user, digest)));
    std::ranges::copy(Bytes(digest).first(draft.mac.size()), draft.mac.begin());
    return {};
}

Owned<crypto::Mac>& Usm::hmac_of(const User& user) {
    return hmacs_[static_cast<std::size_t>(user.auth - kAuthProtocols.data())];
}

Status Usm::apply_cipher(const User& user, const Message& message, Direction direction,
                         MutableBytes data) {
    if (user.priv->cipher == Cipher::des) {
        apply_des(user.priv_key, message.salt, direction, data);
        return {};
    }
    // RFC 3826 §3.1.2.1: the boots and the time are the message's own, and not the engine's.
    std::array<std::uint8_t, 16> iv{};
    put_big_endian(static_cast<std::uint32_t>(message.boots), MutableBytes(iv).first(4));
    put_big_endian(static_cast<std::uint32_t>(message.time), MutableBytes(iv).subspan(4, 4));
    std::ranges::copy(message.salt, MutableBytes(iv).last(kSaltSize).begin());
    crypto::Cipher& aes = direction == Direction::encrypt ? *aes_encryption_ : *aes_decryption_;
    EB_TRY(aes.set_key(user.priv_key));
    return aes.apply(iv, data, data);
}

}  // namespace espbench::snmp
