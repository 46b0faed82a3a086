// Protecting one QUIC packet with AES-128-GCM: its payload, and then its header (RFC 9001 §5).
#include <algorithm>
#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/recipes/families.hpp"
#include "suites/recipes/inputs.hpp"
#include "suites/recipes/quic_vectors.hpp"

namespace espbench::suites {
namespace {

constexpr std::size_t kSampleSize = 16;
constexpr std::size_t kLongestNumber = 4;

class Protector {
public:
    Status set_up(crypto::Provider& provider, Bytes key) {
        aead_ = EB_TRY(provider.aead(crypto::AeadMode::aes_gcm, key));
        masker_ = EB_TRY(provider.cipher(crypto::CipherMode::aes_ecb, crypto::Direction::encrypt));
        return masker_->set_key(rfc9001::kHeaderKey);
    }

    // `header` ends in the whole packet number. `packet` has room for it, the payload and the tag.
    Status protect(Bytes header, Bytes payload, MutableBytes packet) {
        std::ranges::copy(header, packet.begin());
        const std::size_t number_size = (header[0] & 3U) + 1U;
        const MutableBytes from_number = packet.subspan(header.size() - number_size);
        auto nonce = rfc9001::kIv;
        apply_xor(MutableBytes(nonce).last(number_size), from_number);
        EB_TRY(aead_->seal({nonce, packet.first(header.size()), payload,
                            packet.subspan(header.size(), payload.size()),
                            packet.last<crypto::kTagSize>()}));

        std::array<std::uint8_t, kSampleSize> mask{};
        EB_TRY(masker_->apply({}, from_number.subspan(kLongestNumber, kSampleSize), mask));
        const bool is_long = (header[0] & 0x80U) != 0;
        mask[0] &= is_long ? 0x0f : 0x1f;
        packet[0] ^= mask[0];
        apply_xor(from_number.first(number_size), Bytes(mask).subspan(1));
        return {};
    }

private:
    static void apply_xor(MutableBytes data, Bytes mask) {
        for (std::size_t i = 0; i < data.size(); ++i) data[i] ^= mask[i];
    }

    Owned<crypto::Aead> aead_;
    Owned<crypto::Cipher> masker_;
};

Status measure_packet(Bench& bench, crypto::Provider& provider) {
    Protector protector;
    EB_TRY(protector.set_up(provider, bench.secret("key", rfc9001::kKey)));
    const Buffer example = EB_TRY(Buffer::zeroed(rfc9001::kPacket.size()));
    EB_TRY(protector.protect(rfc9001::kHeader, rfc9001::kPayload, example));
    if (!bench.is_traced()) EB_TRY(expect_equal(example, rfc9001::kPacket));

    const Buffer payload = EB_TRY(bench.input());
    const Buffer packet =
        EB_TRY(bench.buffer(kQuicHeader.size() + payload.size() + crypto::kTagSize));
    bench.probe().note(kLeavesOut, "framing, key derivation, key schedules");
    return bench.measure({
        .operation = [&] { return protector.protect(kQuicHeader, payload, packet); },
        .check = [&] { return expect_known_answer(bench.id(), {packet}); },
    });
}

}  // namespace

void quic_packet_recipe(Catalog& catalog, crypto::Provider& provider) {
    catalog.add_sizes(CaseId("crypto.recipe.quic-packet"),
                      {.role = Role::recipe, .algorithm = "quic-packet"}, kPacketSizes,
                      Effort::light, [&](Bench& bench) { return measure_packet(bench, provider); });
}

}  // namespace espbench::suites
