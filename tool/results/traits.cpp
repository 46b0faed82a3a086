#include "results/traits.hpp"

#include <algorithm>
#include <optional>

#include "core/text.hpp"

namespace espbench::results {
namespace {

// The cases that existed before rows had roles, so a new case needs no line. The first that
// matches counts, and what its stars stand for takes the place of those on the right.
// clang-format off
constexpr auto kByIds = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"crypto.hash.*", "hash algorithm=*"},
    {"crypto.mac.*", "mac algorithm=*"},
    {"crypto.cipher.*.*", "cipher algorithm=* action=*"},
    {"crypto.aead.*.*-*", "aead algorithm=* action=* mode=*"},
    {"crypto.aead.*.*", "aead algorithm=* action=*"},
    {"crypto.rsa.*.*-*", "public_key algorithm=rsa key=rsa* action=* mode=*"},
    {"crypto.rsa.*.*", "public_key algorithm=rsa key=rsa* action=*"},
    {"crypto.ecdsa.*.*", "public_key algorithm=ecdsa key=* action=*"},
    {"crypto.eddsa.*.*", "public_key algorithm=eddsa key=* action=*"},
    {"crypto.mldsa.*.*", "public_key algorithm=mldsa key=mldsa* action=*"},
    {"crypto.ecdh.*.*", "key_exchange algorithm=* action=*"},
    {"crypto.dh.*.*", "key_exchange algorithm=dhe* action=*"},
    {"crypto.kem.*.*", "key_exchange algorithm=* action=*"},
    {"crypto.kdf.*", "kdf algorithm=*"},
    {"crypto.x509.*.*-*", "certificate key=* action=* mode=*"},
    {"crypto.x509.*.*", "certificate key=* action=*"},
    {"crypto.bignum.*.*", "arithmetic action=* size=*"},
    {"crypto.keygen.*", "key_search key=*"},
    {"crypto.rng.*", "random algorithm=*"},
    {"crypto.recipe.*", "recipe algorithm=*"},
    {"link.round-trip", "request transport=tcp mode=keepalive"},
    {"link.tcp.*", "transfer transport=tcp action=*"},
    {"*.handshake.*.*.*", "handshake transport=* version=* key=* action=connect mode=*"},
    {"tls.group.*.*", "handshake transport=tls version=* algorithm=* action=connect mode=full"},
    {"tls.client-cert.*.*", "handshake transport=tls version=* key=* action=connect mode=client-cert"},
    {"tls.server.group.*.*", "handshake transport=tls version=* algorithm=* action=accept mode=full"},
    {"tls.server.*.*.*", "handshake transport=tls version=* key=* action=accept mode=*"},
    {"tls.connections.*", "capacity transport=tls version=*"},
    {"tls.session.*.*", "session transport=tls version=* action=*"},
    {"*.record.*.*", "transfer transport=* algorithm=* action=*"},
    {"https.plain-*.*", "request protocol=http transport=tcp action=* mode=*"},
    {"https.*.*", "request protocol=http transport=tls action=* mode=*"},
    {"syslog.connect", "handshake protocol=syslog transport=tls action=connect mode=new"},
    {"syslog.send.*-*", "transfer protocol=syslog transport=* action=send mode=*"},
    {"syslog.send.*", "transfer protocol=syslog transport=* action=send"},
    {"syslog.format", "codec protocol=syslog action=encode"},
    {"mqtt.connect.*", "handshake protocol=mqtt transport=tls action=connect mode=*"},
    {"mqtt.publish.*", "transfer protocol=mqtt transport=tls action=publish mode=*"},
    {"snmp.key.*.*-*", "kdf protocol=snmp algorithm=* action=* mode=*"},
    {"snmp.key.*.*", "kdf protocol=snmp algorithm=* action=*"},
    {"snmp.message.*.*", "recipe protocol=snmp algorithm=* mode=*"},
    {"snmp.message.*", "recipe protocol=snmp algorithm=*"},
    {"snmp.udp.*.aes128.*", "request protocol=snmp transport=udp algorithm=* mode=*"},
    {"snmp.udp.*.*", "request protocol=snmp transport=udp algorithm=* mode=*"},
    {"eap.resumed.*", "handshake protocol=eap transport=radius version=tls12 algorithm=* action=connect mode=resumed"},
    {"eap.resumed-*.*", "handshake protocol=eap transport=radius version=* algorithm=* action=connect mode=resumed"},
    {"eap.*.*", "handshake protocol=eap transport=radius version=* algorithm=* action=connect mode=full"},
    {"wifi.scan.*", "scan action=scan mode=*"},
    {"wifi.wake.*", "wake mode=*"},
    {"wifi.*.*", "join action=* mode=*"},
});
// clang-format on

// A star reaches to the character that follows it in `pattern`, and never across a dot.
std::optional<std::string> rewritten(std::string_view id, std::string_view pattern,
                                     std::string_view form) {
    std::string text;
    for (; !pattern.empty(); pattern.remove_prefix(1)) {
        if (pattern.front() != '*') {
            if (!id.starts_with(pattern.front())) return std::nullopt;
            id.remove_prefix(1);
            continue;
        }
        const std::string ends{'.', pattern.size() > 1 ? pattern[1] : '.'};
        const std::string_view word = id.substr(0, id.find_first_of(ends));
        text.append(take_until(form, '*')).append(word);
        id.remove_prefix(word.size());
    }
    return id.empty() ? std::optional(text.append(form)) : std::nullopt;
}

}  // namespace

Traits parse_traits(std::string_view text) {
    const auto* role = std::ranges::find(kRoleNames, take_until(text, ' '));
    if (role == kRoleNames.end()) return {};
    Traits traits{static_cast<Role>(role - kRoleNames.begin())};
    constexpr auto kWords = Traits::words();
    while (!text.empty()) {
        std::string_view value = take_until(text, ' ');
        const std::string_view name = take_until(value, '=');
        const auto* word = std::ranges::find(kWords, name, [](auto& each) { return each.first; });
        if (word != kWords.end()) {
            traits.*word->second = value;
        } else if (const auto size = parse_number<std::uint32_t>(value); size && name == "size") {
            traits.size = *size;
        } else {
            return {};
        }
    }
    return traits;
}

Traits traits_from_id(std::string_view id) {
    const std::size_t slash = std::min(id.rfind('/'), id.size());
    const auto size = parse_number<std::uint32_t>(id.substr(std::min(slash + 1, id.size())));
    Traits traits;
    for (const auto& [pattern, form] : kByIds) {
        const auto text = rewritten(id.substr(0, slash), pattern, form);
        if (!text) continue;
        traits = parse_traits(*text);
        break;
    }
    traits.size = size.value_or(traits.size);
    return traits;
}

}  // namespace espbench::results
