// An SSH server's work for curve25519-sha256 (RFC 8731) with an Ed25519 host key (RFC 8709).
#include <algorithm>
#include <array>

#include "core/bench.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/recipes/families.hpp"
#include "suites/recipes/inputs.hpp"
#include "suites/recipes/x25519_share.hpp"

namespace espbench::suites {
namespace {

using crypto::MessageScheme;

constexpr std::size_t kHashSize = crypto::digest_size(crypto::Hash::sha256);
// The string "ssh-ed25519", and the length of the key that follows.
constexpr auto kHostKeyPrefix = kHex<"0000000b7373682d6564323535313900000020">;

struct Reply {
    std::array<std::uint8_t, crypto::signature_size(MessageScheme::ed25519)> signature{};
    // For chacha20-poly1305: 64 bytes in each direction, and no IV or MAC key.
    std::array<std::uint8_t, 4 * kHashSize> keys{};

    bool operator==(const Reply&) const = default;
};

class Server {
public:
    Status set_up(crypto::Provider& provider) {
        host_key_ = EB_TRY(provider.message_key(MessageScheme::ed25519));
        hasher_ = EB_TRY(provider.hasher(crypto::Hash::sha256));
        std::ranges::copy(kHostKeyPrefix, host_key_blob_.begin());
        return host_key_->derive(key_of(crypto::kSigningSeedSize),
                                 MutableBytes(host_key_blob_).subspan(kHostKeyPrefix.size()));
    }

    // All that follows the shared secret.
    Status conclude(Bytes our_value, Bytes secret, Reply& reply) {
        EB_TRY(hasher_->start());
        for (const Bytes field :
             {bytes_of(kSshClientVersion), bytes_of(kSshServerVersion), Bytes(kSshClientKexInit),
              kSshServerKexInit, Bytes(host_key_blob_), kX25519Share.public_value, our_value}) {
            EB_TRY(hasher_->update(big_endian<4>(field.size())));
            EB_TRY(hasher_->update(field));
        }
        EB_TRY(hash_mpint(secret));
        EB_TRY(hasher_->finish(exchange_hash_));
        EB_TRY(host_key_->sign(exchange_hash_, reply.signature));
        const MutableBytes keys = reply.keys;
        EB_TRY(derive_key(secret, "C", keys.first(2 * kHashSize)));
        return derive_key(secret, "D", keys.last(2 * kHashSize));
    }

private:
    // RFC 4251 §5: no leading zero, but for one that keeps the number positive.
    Status hash_mpint(Bytes number) {
        while (!number.empty() && number[0] == 0) number = number.subspan(1);
        const std::size_t padding = !number.empty() && number[0] >= 0x80 ? 1 : 0;
        std::array<std::uint8_t, 5> head{};
        head[3] = static_cast<std::uint8_t>(number.size() + padding);
        EB_TRY(hasher_->update(Bytes(head).first(4 + padding)));
        return hasher_->update(number);
    }

    // RFC 4253 §7.2. In the first exchange the session id is the exchange hash.
    Status derive_key(Bytes secret, std::string_view letter, MutableBytes key) {
        const auto block = [&](std::initializer_list<Bytes> ending, MutableBytes out) -> Status {
            EB_TRY(hasher_->start());
            EB_TRY(hash_mpint(secret));
            EB_TRY(hasher_->update(exchange_hash_));
            for (const Bytes part : ending) EB_TRY(hasher_->update(part));
            return hasher_->finish(out);
        };
        EB_TRY(block({bytes_of(letter), exchange_hash_}, key.first(kHashSize)));
        return block({key.first(kHashSize)}, key.last(kHashSize));
    }

    Owned<crypto::MessageKey> host_key_;
    Owned<crypto::Hasher> hasher_;
    std::array<std::uint8_t,
               kHostKeyPrefix.size() + crypto::public_key_size(MessageScheme::ed25519)>
        host_key_blob_{};
    std::array<std::uint8_t, kHashSize> exchange_hash_{};
};

// Our key is new each time. So the server first gives OpenSSL's reply for a known key, and then
// the timed reply must be the one that follows from the client's side of the exchange.
Status measure_exchange(Bench& bench, crypto::Provider& provider) {
    bench.secret_randomness();
    Server server;
    EB_TRY(server.set_up(provider));
    X25519Share share(provider);
    const auto reply_for = [&](Bytes our_value) -> Result<Reply> {
        Reply expected;
        EB_TRY(server.conclude(our_value, EB_TRY(share.peers_secret(our_value)), expected));
        return expected;
    };
    Reply reply = EB_TRY(reply_for(kX25519Share.public_value));
    EB_TRY(expect_known_answer(bench.id(), {reply.signature, reply.keys}));
    bench.probe().note(kLeavesOut, "the client's side, parsing, user authentication, the network");
    return bench.measure({
        .before = [&] { return share.renew(); },
        .operation = [&]() -> Status {
            EB_TRY(share.generate_and_agree());
            return server.conclude(share.public_value, share.secret, reply);
        },
        .check = [&]() -> Status {
            const Reply expected = EB_TRY(reply_for(share.public_value));
            return require(std::exchange(reply, {}) == expected, kChecking,
                           "the client would not come to the same keys");
        },
    });
}

}  // namespace

void ssh_kex_recipe(Catalog& catalog, crypto::Provider& provider) {
    catalog.add(CaseId("crypto.recipe.ssh-kex-curve25519"),
                {.role = Role::recipe, .algorithm = "ssh-kex-curve25519"}, Effort::heavy,
                [&](Bench& bench) { return measure_exchange(bench, provider); });
}

}  // namespace espbench::suites
