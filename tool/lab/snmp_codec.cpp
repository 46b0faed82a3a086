#include "lab/snmp_codec.hpp"

#include <algorithm>
#include <initializer_list>
#include <stdexcept>

#include <openssl/evp.h>

#include "core/owned.hpp"

namespace espbench::lab::snmp {
namespace {

constexpr std::uint8_t kIntegerTag = 0x02;
constexpr std::uint8_t kOidTag = 0x06;
constexpr std::uint8_t kSequenceTag = 0x30;
constexpr std::size_t kSaltSize = 8;
constexpr std::size_t kDesBlock = 8;

struct Malformed : std::exception {};

void expect(bool condition) {
    if (!condition) throw Malformed();
}

void must(bool succeeded) {
    if (!succeeded) throw std::runtime_error("OpenSSL lacks an algorithm that SNMP needs");
}

Data join(std::initializer_list<Bytes> parts) {
    Data joined;
    for (const Bytes part : parts) joined.insert(joined.end(), part.begin(), part.end());
    return joined;
}

Data big_endian(std::int64_t value, std::size_t size) {
    Data digits(size);
    for (; size-- > 0; value >>= 8U) digits[size] = static_cast<std::uint8_t>(value);
    return digits;
}

Data element(std::uint8_t tag, std::initializer_list<Bytes> parts) {
    Data content = join(parts);
    const auto low = static_cast<std::uint8_t>(content.size());
    const auto high = static_cast<std::uint8_t>(content.size() >> 8U);
    if (high != 0) return join({Data{tag, 0x82, high, low}, content});
    return join({low >= 0x80 ? Data{tag, 0x81, low} : Data{tag, low}, content});
}

Data octets(Bytes content) {
    return element(kOctetsTag, {content});
}

Data integer(std::int64_t value) {
    std::size_t size = 1;
    while (value >> (8 * size - 1) != value >> 63U) ++size;
    return element(kIntegerTag, {big_endian(value, size)});
}

Data oid(const std::vector<std::uint32_t>& arcs) {
    Data backwards;
    for (std::size_t i = arcs.size() - 1; i > 0; --i) {
        std::uint32_t arc = i == 1 ? 40 * arcs[0] + arcs[1] : arcs[i];
        backwards.push_back(arc & 0x7fU);
        while ((arc >>= 7U) != 0) backwards.push_back(static_cast<std::uint8_t>(arc | 0x80U));
    }
    return element(kOidTag, {Data(backwards.rbegin(), backwards.rend())});
}

// Throws Malformed.
class Parser {
public:
    explicit Parser(Bytes input) : rest_(input) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] std::uint8_t next_tag() const { return Parser(*this).take(1)[0]; }

    Bytes content(std::uint8_t tag) {
        expect(take(1)[0] == tag);
        std::size_t length = take(1)[0];
        if (length >= 0x80) {
            expect(length == 0x81 || length == 0x82);
            const Bytes digits = take(length - 0x80);
            length = digits.size() == 1 ? digits[0] : std::size_t{digits[0]} << 8U | digits[1];
        }
        return take(length);
    }
    Parser enter(std::uint8_t tag = kSequenceTag) { return Parser(content(tag)); }
    Data octets() { return join({content(kOctetsTag)}); }
    std::string text() { return std::string(text_of(content(kOctetsTag))); }

    std::int64_t integer() {
        const Bytes digits = content(kIntegerTag);
        expect(!digits.empty() && digits.size() <= 4);
        std::int64_t value = digits[0] < 0x80 ? 0 : -1;
        for (const std::uint8_t digit : digits) value = value * 256 + digit;
        return value;
    }

    std::vector<std::uint32_t> oid() {
        std::vector<std::uint32_t> arcs;
        std::uint32_t arc = 0;
        for (const std::uint8_t digit : content(kOidTag)) {
            arc = arc << 7U | (digit & 0x7fU);
            if (digit >= 0x80) continue;
            if (arcs.empty()) arc -= 40 * arcs.emplace_back(std::min(arc / 40, 2U));
            arcs.push_back(arc);
            arc = 0;
        }
        expect(arc == 0 && !arcs.empty());
        return arcs;
    }

private:
    Bytes take(std::size_t count) {
        expect(count <= rest_.size());
        const Bytes taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    Bytes rest_;
};

Data hash(const std::string& digest, Bytes input) {
    Data value(EVP_MAX_MD_SIZE);
    std::size_t size = 0;
    must(EVP_Q_digest(nullptr, digest.c_str(), nullptr, input.data(), input.size(), value.data(),
                      &size) == 1);
    value.resize(size);
    return value;
}

// RFC 3414 §6.3.1 and §7.3.1, RFC 7860 §4.1. A key is as long as its digest.
std::size_t mac_size(const Keys& keys) {
    switch (keys.auth.size()) {
        case 28: return 16;
        case 32: return 24;
        case 48: return 32;
        case 64: return 48;
        default: return 12;
    }
}

Data mac_of(Bytes message, const Keys& keys) {
    Data mac(EVP_MAX_MD_SIZE);
    must(EVP_Q_mac(nullptr, "HMAC", nullptr, keys.digest.c_str(), nullptr, keys.auth.data(),
                   keys.auth.size(), message.data(), message.size(), mac.data(), mac.size(),
                   nullptr) != nullptr);
    mac.resize(mac_size(keys));
    return mac;
}

Data apply_cipher(Data data, const Message& message, const Keys& keys, bool encrypt) {
    Data salt = message.salt;
    salt.resize(kSaltSize);
    std::string name = "AES-" + std::to_string(keys.priv.size() * 8) + "-CFB";
    Data key = keys.priv;
    Data iv = join({big_endian(message.boots, 4), big_endian(message.time, 4), salt});
    if (keys.is_des) {
        // Triple DES with one key is single DES, and needs no legacy provider.
        name = "DES-EDE3-CBC";
        const Bytes single = Bytes(keys.priv).first(kDesBlock);
        key = join({single, single, single});
        for (std::size_t i = 0; i < kDesBlock; ++i) iv[i] = keys.priv.at(kDesBlock + i) ^ salt[i];
        expect(encrypt || data.size() % kDesBlock == 0);
        data.resize((data.size() + kDesBlock - 1) / kDesBlock * kDesBlock);
    }
    const FreedBy<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context(EVP_CIPHER_CTX_new());
    int size = static_cast<int>(data.size());
    must(EVP_CipherInit(context.get(), EVP_get_cipherbyname(name.c_str()), key.data(), iv.data(),
                        encrypt ? 1 : 0) == 1 &&
         EVP_CIPHER_CTX_set_padding(context.get(), 0) == 1 &&
         EVP_CipherUpdate(context.get(), data.data(), &size, data.data(), size) == 1);
    return data;
}

Data encode_scoped_pdu(const Message& message) {
    Data list;
    for (const Binding& binding : message.bindings) {
        list = join({list, element(kSequenceTag,
                                   {oid(binding.name), element(binding.tag, {binding.value})})});
    }
    const Data pdu =
        element(message.type, {integer(message.request_id), integer(message.error_status),
                               integer(message.error_index), element(kSequenceTag, {list})});
    return element(kSequenceTag, {octets(message.context_engine_id),
                                  octets(bytes_of(message.context_name)), pdu});
}

void decode_scoped_pdu(Parser scope, Message& message) {
    message.context_engine_id = scope.octets();
    message.context_name = scope.text();
    message.type = scope.next_tag();
    Parser pdu = scope.enter(message.type);
    message.request_id = pdu.integer();
    message.error_status = pdu.integer();
    message.error_index = pdu.integer();
    for (Parser list = pdu.enter(); !list.at_end();) {
        Parser fields = list.enter();
        Binding& binding = message.bindings.emplace_back(Binding{fields.oid()});
        binding.tag = fields.next_tag();
        binding.value = join({fields.content(binding.tag)});
        expect(fields.at_end());
    }
    expect(pdu.at_end() && scope.at_end());
}

Message decode_or_throw(Bytes datagram, const Keys& keys) {
    Message message;
    Parser outer(datagram);
    Parser parts = outer.enter();
    message.version = parts.integer();
    Parser header = parts.enter();
    message.id = header.integer();
    message.max_size = header.integer();
    const Data flags = header.octets();
    expect(flags.size() == 1);
    message.flags = flags[0];
    message.model = header.integer();
    Parser security = parts.enter(kOctetsTag).enter();
    message.engine_id = security.octets();
    message.boots = security.integer();
    message.time = security.integer();
    message.user = security.text();
    const Bytes mac = security.content(kOctetsTag);
    message.salt = security.octets();

    if ((message.flags & kAuthFlag) != 0) {
        Data blanked = join({datagram});
        std::fill_n(blanked.begin() + (mac.data() - datagram.data()), mac.size(), 0);
        expect(!keys.digest.empty() && std::ranges::equal(mac, mac_of(blanked, keys)));
    }
    if ((message.flags & kPrivFlag) != 0) {
        expect(!keys.priv.empty() && message.salt.size() == kSaltSize);
        const Data plaintext = apply_cipher(parts.octets(), message, keys, false);
        decode_scoped_pdu(Parser(plaintext).enter(), message);
    } else {
        decode_scoped_pdu(parts.enter(), message);
    }
    expect(outer.at_end() && parts.at_end() && header.at_end() && security.at_end());
    return message;
}

}  // namespace

Data encode(const Message& message, const Keys& keys) {
    Data payload = encode_scoped_pdu(message);
    if ((message.flags & kPrivFlag) != 0)
        payload = octets(apply_cipher(payload, message, keys, true));
    const bool is_signed = (message.flags & kAuthFlag) != 0;
    const Data blank(is_signed ? mac_size(keys) : 0);
    const Data salt = octets(message.salt);
    const Data header =
        element(kSequenceTag, {integer(message.id), integer(message.max_size),
                               octets(Data{message.flags}), integer(message.model)});
    const Data security = element(
        kSequenceTag, {octets(message.engine_id), integer(message.boots), integer(message.time),
                       octets(bytes_of(message.user)), octets(blank), salt});
    Data whole =
        element(kSequenceTag, {integer(message.version), header, octets(security), payload});
    if (is_signed) {
        std::ranges::copy(mac_of(whole, keys),
                          whole.end() - std::ssize(payload) - std::ssize(salt) - std::ssize(blank));
    }
    return whole;
}

std::optional<Message> decode(Bytes datagram, const Keys& keys) {
    try {
        return decode_or_throw(datagram, keys);
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

Data password_to_key(const std::string& digest, const std::string& password) {
    constexpr std::size_t kStretchedSize = 1'048'576;
    std::string stretched = password;
    while (stretched.size() < kStretchedSize) stretched += stretched;
    return hash(digest, bytes_of(stretched).first(kStretchedSize));
}

Data localize(const std::string& digest, const Data& key, const Data& engine_id) {
    return hash(digest, join({key, engine_id, key}));
}

}  // namespace espbench::lab::snmp
