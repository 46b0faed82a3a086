#include "protocols/snmp/engine.hpp"

#include <algorithm>
#include <array>

#include "core/port.hpp"

namespace espbench::snmp {
namespace {

using ber::Tag;

constexpr const char* kStoredName = "snmp-engine";
constexpr std::int32_t kRecordVersion = 1;

// The record is BER too, and names its protocols, so that it owes nothing to the compiler's layout
// or to the order of a table:
//     { version, id, boots, { name, public, auth, auth key, priv, priv key }... }
constexpr std::size_t kMaxProtocolName = 16;
constexpr std::size_t kMaxUserRecord =
    ber::size_of(ber::size_of(kMaxNameSize) + ber::size_of(1) + 2 * ber::size_of(kMaxProtocolName) +
                 ber::size_of(crypto::kMaxDigestSize) + ber::size_of(kMaxPrivKeySize));
constexpr std::size_t kMaxRecord = ber::size_of(ber::size_of(1) + ber::size_of(kMaxEngineIdSize) +
                                                ber::size_of(4) + kMaxUsers * kMaxUserRecord);

void encode_user(const User& user, ber::Writer& out) {
    const std::size_t mark = out.size();
    out.element(Tag::octets, user.priv_key);
    out.element(Tag::octets, user.priv != nullptr ? bytes_of(user.priv->name) : Bytes{});
    out.element(Tag::octets, user.auth_key);
    out.element(Tag::octets, user.auth != nullptr ? bytes_of(user.auth->name) : Bytes{});
    out.integer(user.is_public ? 1 : 0);
    out.element(Tag::octets, user.name);
    out.wrap(Tag::sequence, mark);
}

User decode_user(ber::Reader fields) {
    User user;
    user.name = Octets<kMaxNameSize>(fields.octets(kMaxNameSize));
    user.is_public = fields.integer(0, 1) == 1;
    const Bytes auth = fields.octets(kMaxProtocolName);
    user.auth = find_auth_protocol(text_of(auth));
    user.auth_key = Key(fields.octets(crypto::kMaxDigestSize));
    const Bytes priv = fields.octets(kMaxProtocolName);
    user.priv = find_priv_protocol(text_of(priv));
    user.priv_key = Octets<kMaxPrivKeySize>(fields.octets(kMaxPrivKeySize));
    fields.expect_end();

    // A protocol that is not known must never read as none.
    fields.expect(user.auth != nullptr
                      ? user.auth_key.size() == crypto::digest_size(user.auth->hash)
                      : auth.empty() && priv.empty());
    fields.expect(user.priv != nullptr ? user.priv_key.size() == user.priv->key_size
                                       : priv.empty());
    return user;
}

}  // namespace

Result<Engine> new_engine() {
    // RFC 3411 §5: the enterprise with its top bit set, then 5 for "octets of our own choice".
    constexpr std::array<std::uint8_t, 5> kPrefix{
        0x80U | kEnterprise >> 24U, kEnterprise >> 16U & 0xffU, kEnterprise >> 8U & 0xffU,
        kEnterprise & 0xffU, 5};
    constexpr std::size_t kRandomSize = 8;
    Engine engine;
    const MutableBytes id = engine.id.resize(kPrefix.size() + kRandomSize);
    std::ranges::copy(kPrefix, id.begin());
    EB_TRY(port::entropy(id.last(kRandomSize)));
    return engine;
}

Result<Buffer> encode_engine(const Engine& engine) {
    const Buffer scratch = EB_TRY(Buffer::zeroed(kMaxRecord));
    ber::Writer out(scratch);
    for (std::size_t i = engine.users.size(); i-- > 0;) encode_user(engine.users[i], out);
    out.integer(engine.boots);
    out.element(Tag::octets, engine.id);
    out.integer(kRecordVersion);
    out.wrap(Tag::sequence);

    return Buffer::copy_of(out.written());
}

Result<Engine> decode_engine(Bytes record) {
    bool malformed = false;
    ber::Reader outer(record, malformed);
    ber::Reader fields = outer.enter(Tag::sequence);
    outer.expect_end();
    fields.integer(kRecordVersion, kRecordVersion);
    Engine engine;
    engine.id = Octets<kMaxEngineIdSize>(fields.octets(kMaxEngineIdSize));
    fields.expect(engine.id.size() >= kMinEngineIdSize);
    engine.boots = fields.integer(0);
    while (!fields.at_end())
        fields.expect(engine.users.put(decode_user(fields.enter(Tag::sequence))));
    EB_TRY(require(!malformed, "loading the SNMP engine", "the stored record is damaged"));
    return engine;
}

Result<std::optional<Engine>> load_engine() {
    const Buffer record = EB_TRY(port::load(kStoredName));
    if (record.size() == 0) return std::nullopt;
    return EB_TRY(decode_engine(record));
}

Status store_engine(const Engine& engine) {
    const Buffer record = EB_TRY(encode_engine(engine));
    return port::store(kStoredName, record);
}

Status count_boot(Engine& engine) {
    if (engine.boots < kLastBoot) ++engine.boots;
    return store_engine(engine);
}

}  // namespace espbench::snmp
