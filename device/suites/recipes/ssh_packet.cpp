// Sealing one packet as OpenSSH's chacha20-poly1305 does (its PROTOCOL.chacha20poly1305).
#include <algorithm>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/recipes/families.hpp"
#include "suites/recipes/inputs.hpp"

namespace espbench::suites {
namespace {

constexpr std::size_t kBlockSize = 64;
constexpr std::size_t kKeySize = 32;
constexpr std::size_t kLengthSize = 4;

Result<Owned<crypto::Cipher>> chacha20(crypto::Provider& provider, Bytes key) {
    auto cipher = EB_TRY(provider.cipher(crypto::CipherMode::chacha20, crypto::Direction::encrypt));
    EB_TRY(cipher->set_key(key));
    return cipher;
}

// The keystream's first block gives Poly1305 its key, and the payload takes the rest. So a block
// of zeros stands before the payload, and the encrypted length then takes the end of its place.
Status measure_packet(Bench& bench, crypto::Provider& provider) {
    const Bytes key = bench.secret("key", key_of(2 * kKeySize));
    const auto payload_cipher = EB_TRY(chacha20(provider, key.first(kKeySize)));
    const auto length_cipher = EB_TRY(chacha20(provider, key.last(kKeySize)));
    const auto mac = EB_TRY(provider.poly1305());
    const Buffer input = EB_TRY(bench.buffer(kBlockSize + bench.bytes()));
    const Buffer output = EB_TRY(bench.buffer(input.size()));
    fill_with_pattern(MutableBytes(input).subspan(kBlockSize), Pattern::message);
    const MutableBytes packet = MutableBytes(output).subspan(kBlockSize - kLengthSize);
    std::array<std::uint8_t, crypto::kTagSize> tag{};
    bench.probe().note(kLeavesOut, "framing and random padding, which the size includes");
    return bench.measure({
        .operation = [&]() -> Status {
            // With a small block counter, RFC 8439's nonce is the original's after four zeros.
            const auto nonce = big_endian<crypto::kNonceSize>(kPacketNumber);
            EB_TRY(payload_cipher->apply(nonce, input, output));
            EB_TRY(length_cipher->apply(nonce, big_endian<kLengthSize>(bench.bytes()),
                                        packet.first(kLengthSize)));
            return mac->compute(output.first(kKeySize), packet, tag);
        },
        .check = [&] { return expect_known_answer(bench.id(), {packet, tag}); },
    });
}

}  // namespace

void ssh_packet_recipe(Catalog& catalog, crypto::Provider& provider) {
    catalog.add_sizes(CaseId("crypto.recipe.ssh-packet-chachapoly"),
                      {.role = Role::recipe, .algorithm = "ssh-packet-chachapoly"}, kPacketSizes,
                      Effort::light, [&](Bench& bench) { return measure_packet(bench, provider); });
}

}  // namespace espbench::suites
