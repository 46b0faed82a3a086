#include "protocols/eap/mschapv2.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "core/port.hpp"
#include "core/text.hpp"
#include "crypto/legacy/des.hpp"
#include "crypto/legacy/md4.hpp"
#include "crypto/secrets.hpp"
#include "protocols/eap/packet.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::eap::mschapv2 {
namespace {

using crypto::legacy::Des;

constexpr const char* kStep = "MSCHAPv2";
constexpr std::string_view kFirstMagic = "Magic server to client signing constant";
constexpr std::string_view kSecondMagic = "Pad to make it do more than one iteration";

// Nothing for an overlong form, a surrogate or a broken sequence (RFC 3629 §4).
std::optional<std::uint32_t> take_code_point(Decoder& utf8) {
    constexpr std::array<std::uint32_t, 3> kLeast{0x80, 0x800, 0x10000};
    const std::uint8_t lead = utf8.byte();
    const auto size = static_cast<unsigned>(std::countl_one(lead));
    if (size == 0) return lead;
    if (size < 2 || size > 4) return std::nullopt;
    std::uint32_t point = lead & (0x7fU >> size);
    for (unsigned i = 1; i < size; ++i) {
        const std::uint8_t next = utf8.byte();
        if ((next & 0xc0U) != 0x80) return std::nullopt;
        point = point << 6U | (next & 0x3fU);
    }
    if (point < kLeast[size - 2] || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff))
        return std::nullopt;
    return point;
}

// Seven bits to a byte, with room for the parity.
Des::Block spread_key(Bytes seven) {
    std::uint64_t bits = 0;
    for (const std::uint8_t byte : seven) bits = bits << 8U | byte;
    Des::Block key{};
    for (std::size_t i = 0; i < key.size(); ++i)
        key[i] = static_cast<std::uint8_t>(bits >> (49 - 7 * i) << 1U);
    return key;
}

}  // namespace

Result<std::array<std::uint8_t, 16>> hash_password(std::string_view password) {
    std::array<std::uint8_t, 2 * kMaxNameSize> buffer{};
    Encoder utf16(buffer);
    const auto put = [&](std::uint32_t unit) { utf16.byte(unit & 0xffU).byte(unit >> 8U); };
    for (Decoder utf8(bytes_of(password)); !utf8.rest().empty();) {
        const auto point = take_code_point(utf8);
        if (!point) return failure(kStep, "the password is not UTF-8");
        if (*point < 0x10000) {
            put(*point);
        } else {
            put(0xd800 | (*point - 0x10000) >> 10U);
            put(0xdc00 | (*point & 0x3ffU));
        }
    }
    return crypto::legacy::md4(EB_TRY(utf16.finish(kStep)));
}

Result<Answer> answer(crypto::Provider& provider, const Account& account, Challenge theirs,
                      Challenge ours) {
    const auto sha1 = EB_TRY(provider.hasher(crypto::Hash::sha1));
    // Without a domain, npos + 1 is 0.
    const std::string_view user = account.user.substr(account.user.find('\\') + 1);
    std::array<std::uint8_t, 20> digest{};
    EB_TRY(hash_parts(*sha1, {ours, theirs, bytes_of(user)}, digest));
    const Des::BlockView challenge = std::span(digest).first<Des::kBlockSize>();

    const auto password_hash = EB_TRY(hash_password(account.password));
    std::array<std::uint8_t, 21> keys{};
    std::ranges::copy(password_hash, keys.begin());
    Answer result{};
    Encoder response(result.response);
    response.bytes(ours).zeros(8);
    for (std::size_t at = 0; at < keys.size(); at += 7)
        response.bytes(Des(spread_key(Bytes(keys).subspan(at, 7))).encrypt(challenge));

    const Bytes nt_response = Bytes(result.response).last(3 * Des::kBlockSize);
    EB_TRY(hash_parts(*sha1,
                      {crypto::legacy::md4(password_hash), nt_response, bytes_of(kFirstMagic)},
                      result.proof));
    EB_TRY(hash_parts(*sha1, {result.proof, challenge, bytes_of(kSecondMagic)}, result.proof));
    return result;
}

Result<Answer> answer(crypto::Provider& provider, const Account& account, Challenge theirs) {
    std::array<std::uint8_t, kChallengeSize> ours{};
    EB_TRY(port::entropy(ours));
    return answer(provider, account, theirs, ours);
}

Status Answer::check_proof(Bytes message) const {
    Decoder text(message);
    bool is_well_formed = text_of(text.take(2)) == "S=";
    decltype(proof) given{};
    for (std::uint8_t& byte : given) {
        const auto value = parse_number<std::uint8_t>(text_of(text.take(2)), 16);
        is_well_formed = is_well_formed && value.has_value();
        byte = value.value_or(0);
    }
    return require(is_well_formed && crypto::same_secret(given, proof), kStep,
                   "the server did not prove that it knows the password");
}

}  // namespace espbench::eap::mschapv2
