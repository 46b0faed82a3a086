#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/measurement_keys.hpp"

namespace espbench::suites {
namespace {

using crypto::Group;
using crypto::Provider;

struct NamedGroup {
    std::string_view id;
    std::string_view name;
    Group group;
    const KeyShare& peer;
};

constexpr auto kGroups = std::to_array<NamedGroup>({
    {"crypto.ecdh.p256", "p256", Group::p256, kP256Share},
    {"crypto.ecdh.p384", "p384", Group::p384, kP384Share},
    {"crypto.ecdh.p521", "p521", Group::p521, kP521Share},
    {"crypto.ecdh.brainpool256", "brainpool256", Group::brainpool256, kBrainpool256Share},
    {"crypto.ecdh.x25519", "x25519", Group::x25519, kX25519Share},
    {"crypto.dh.2048", "dhe2048", Group::modp2048, kModp2048Share},
});

// Our side of an exchange with a fixed peer. Each iteration has a new key, as a handshake has.
class Exchange {
public:
    Exchange(Provider& provider, const NamedGroup& group) : provider_(provider), group_(group) {}

    // The peer's side judges ours, so it must first give OpenSSL's secret for its own two values.
    Status check_peer() {
        Value secret = EB_TRY(peer_agrees_with(group_.peer.public_value));
        return expect_known_answer(group_.id, {secret.bytes()});
    }

    Status renew() {
        public_value_ = secret_ = {};
        ours_ = nullptr;
        ours_ = EB_TRY(provider_.key_agreement(group_.group));
        return {};
    }

    Status generate() {
        public_value_.size = EB_TRY(ours_->generate(public_value_.storage));
        return {};
    }

    // The first two bytes keep a big-endian value below its group's order.
    Bytes declare_private_value(Bench& bench) const {
        const Bytes value = group_.peer.private_value;
        return bench.secret("key", value, value.subspan(group_.group == Group::x25519 ? 0 : 2));
    }

    Status import_private(Bytes value) { return ours_->import_private(value); }

    Status agree() {
        secret_.size = EB_TRY(ours_->agree(group_.peer.public_value, secret_.storage));
        return {};
    }

    Status check_secret() {
        Value expected = EB_TRY(peer_agrees_with(public_value_.bytes()));
        return expect_equal(secret_.bytes(), expected.bytes());
    }

private:
    struct Value {
        std::array<std::uint8_t, 256> storage{};
        std::size_t size = 0;

        MutableBytes bytes() { return MutableBytes(storage).first(size); }
    };

    Result<Value> peer_agrees_with(Bytes public_value) {
        const auto peer = EB_TRY(provider_.key_agreement(group_.group));
        EB_TRY(peer->import_private(group_.peer.private_value));
        Value secret;
        secret.size = EB_TRY(peer->agree(public_value, secret.storage));
        return secret;
    }

    Provider& provider_;
    const NamedGroup& group_;
    Owned<crypto::KeyAgreement> ours_;
    Value public_value_;
    Value secret_;
};

Status measure_keygen(Bench& bench, Exchange exchange) {
    bench.secret_randomness();
    if (!bench.is_traced()) EB_TRY(exchange.check_peer());
    return bench.measure({
        .before = [&] { return exchange.renew(); },
        .operation = [&] { return exchange.generate(); },
        .check = [&]() -> Status {
            EB_TRY(exchange.agree());
            return exchange.check_secret();
        },
    });
}

// A traced key is imported, so that it alone varies, and not the random numbers that blind it.
Status measure_agree(Bench& bench, Exchange exchange) {
    const Bytes traced_key = exchange.declare_private_value(bench);
    if (!bench.is_traced()) EB_TRY(exchange.check_peer());
    return bench.measure({
        .before = [&]() -> Status {
            EB_TRY(exchange.renew());
            return bench.is_traced() ? exchange.import_private(traced_key) : exchange.generate();
        },
        .operation = [&] { return exchange.agree(); },
        .check = [&] { return exchange.check_secret(); },
    });
}

}  // namespace

void key_agreement_cases(Catalog& catalog, Provider& provider) {
    for (const NamedGroup& group : kGroups) {
        catalog.add(CaseId(group.id, ".keygen"),
                    {.role = Role::key_exchange, .algorithm = group.name, .action = "keygen"},
                    Effort::heavy,
                    [&](Bench& bench) { return measure_keygen(bench, {provider, group}); });
        catalog.add(CaseId(group.id, ".agree"),
                    {.role = Role::key_exchange, .algorithm = group.name, .action = "agree"},
                    Effort::heavy,
                    [&](Bench& bench) { return measure_agree(bench, {provider, group}); });
    }
}

}  // namespace espbench::suites
