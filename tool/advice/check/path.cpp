#include "advice/check/path.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>
#include <openssl/x509v3.h>

namespace espbench::advice {
namespace {

bool has_issued(X509* issuer, X509* subject) {
    const bool has =
        X509_NAME_cmp(X509_get_subject_name(issuer), X509_get_issuer_name(subject)) == 0 &&
        X509_verify(subject, X509_get0_pubkey(issuer)) == 1;
    ERR_clear_error();
    return has;
}

bool is_among(const std::vector<X509*>& certificates, const X509* wanted) {
    return std::ranges::any_of(certificates, [&](X509* one) { return X509_cmp(one, wanted) == 0; });
}

// Like Mbed TLS, it prefers one that is in date.
X509* find_issuer(X509* subject, const lab::Chain& among, const std::vector<X509*>& but) {
    X509* found = nullptr;
    for (const lab::Certificate& candidate : among) {
        if (is_among(but, candidate.get()) || !has_issued(candidate.get(), subject)) continue;
        if (found == nullptr || lab::has_expired(found)) found = candidate.get();
    }
    return found;
}

std::string readable(const X509_NAME* name) {
    const int index = X509_NAME_get_index_by_NID(name, NID_commonName, -1);
    unsigned char* utf8 = nullptr;
    const int size = index < 0
                         ? -1
                         : ASN1_STRING_to_UTF8(
                               &utf8, X509_NAME_ENTRY_get_data(X509_NAME_get_entry(name, index)));
    std::array<char, 200> whole{};
    const std::string text = size < 0 ? X509_NAME_oneline(name, whole.data(), whole.size())
                                      : std::string(utf8, utf8 + size);
    OPENSSL_free(utf8);
    return text.empty() ? "(no name)" : text;
}

}  // namespace

std::vector<X509*> Path::all() const {
    std::vector<X509*> certificates = links;
    if (anchor != nullptr && !is_among(links, anchor)) certificates.push_back(anchor);
    return certificates;
}

std::vector<X509*> Path::sent() const {
    std::vector<X509*> certificates = links;
    certificates.insert(certificates.end(), unused.begin(), unused.end());
    return certificates;
}

std::vector<KeyType> Path::signing_keys() const {
    std::vector<KeyType> keys;
    for (const X509* issuer : all() | std::views::drop(1)) keys.push_back(key_type_of(issuer));
    if (anchor == nullptr) keys.push_back(signing_key_type_of(links.back()));
    if (checks_top && keys.size() < links.size()) keys.push_back(key_type_of(anchor));
    return keys;
}

std::vector<std::string> Path::in_words() const {
    std::vector<std::string> words{
        fmt::format("{} ({})", name_of(leaf()), key_type_of(leaf()).label)};
    for (const KeyType& key : signing_keys()) {
        X509* signed_by_it = links[words.size() - 1];
        if (is_self_signed(signed_by_it)) break;
        words.push_back(fmt::format("{} ({})", issuer_of(signed_by_it), key.label));
    }
    return words;
}

X509* find_leaf(const lab::Chain& chain, const std::string& name) {
    const auto rank = [&](const lab::Certificate& candidate) {
        const bool is_issuer = std::ranges::any_of(chain, [&](const lab::Certificate& other) {
            return X509_cmp(other.get(), candidate.get()) != 0 &&
                   has_issued(candidate.get(), other.get());
        });
        return std::tuple(!is_issuer, lab::is_for(candidate.get(), name),
                          X509_check_ca(candidate.get()) == 0);
    };
    return std::ranges::max_element(chain, {}, rank)->get();
}

Path find_path(X509* leaf, const lab::Chain& chain, const lab::Chain& trusted) {
    Path path{{leaf}};
    for (;;) {
        X509* last = path.links.back();
        path.anchor = find_issuer(last, trusted, {});
        path.is_trusted = path.anchor != nullptr;
        if (path.is_trusted) break;
        X509* next = has_issued(last, last) ? last : find_issuer(last, chain, path.links);
        if (next == nullptr) break;
        path.anchor = next;
        if (has_issued(next, next)) break;
        path.links.push_back(next);
    }
    // A root that is sent follows what it has signed, since Mbed TLS looks for issuers only ahead.
    for (const lab::Certificate& certificate : chain) {
        if (certificate.get() == path.anchor && !is_among(path.links, path.anchor))
            path.unused.push_back(path.anchor);
    }
    for (const lab::Certificate& certificate : chain) {
        if (!is_among(path.sent(), certificate.get())) path.unused.push_back(certificate.get());
    }
    return path;
}

Path find_path_to_bundle(const lab::Chain& chain, const lab::Chain& bundle) {
    Path path = find_path(chain.front().get(), chain, {});
    if (path.anchor != nullptr && !is_among(path.links, path.anchor)) {
        path.links.push_back(path.anchor);
        std::erase(path.unused, path.anchor);
    }
    const std::string issuer = lab::to_der(X509_get_issuer_name(path.links.back()));
    path.anchor = nullptr;
    for (const lab::Certificate& root : bundle) {
        if (lab::to_der(X509_get_subject_name(root.get())) == issuer &&
            has_issued(root.get(), path.links.back()))
            path.anchor = root.get();
    }
    path.is_trusted = path.anchor != nullptr;
    path.checks_top = true;
    return path;
}

SharedChain shared(const std::vector<X509*>& certificates) {
    lab::Chain chain;
    for (X509* certificate : certificates) chain.push_back(lab::share(certificate));
    return std::make_shared<lab::Chain>(std::move(chain));
}

SharedChain in_order(const lab::Chain& chain, const std::string& name) {
    return shared(find_path(find_leaf(chain, name), chain, {}).sent());
}

bool is_self_signed(X509* certificate) {
    return has_issued(certificate, certificate);
}

std::string issuer_of(const X509* certificate) {
    return readable(X509_get_issuer_name(certificate));
}

std::string name_of(const X509* certificate) {
    return readable(X509_get_subject_name(certificate));
}

std::vector<std::string> names_in(const X509* certificate) {
    const FreedBy<GENERAL_NAMES, GENERAL_NAMES_free> list(static_cast<GENERAL_NAMES*>(
        X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr)));
    std::vector<std::string> names;
    for (int i = 0; i < sk_GENERAL_NAME_num(list.get()); ++i) {
        int kind = 0;
        const void* value = GENERAL_NAME_get0_value(sk_GENERAL_NAME_value(list.get(), i), &kind);
        if (kind != GEN_DNS && kind != GEN_IPADD) continue;
        const auto* text = static_cast<const ASN1_STRING*>(value);
        const std::span bytes(text->data, static_cast<std::size_t>(text->length));
        if (kind == GEN_DNS) names.emplace_back(bytes.begin(), bytes.end());
        if (kind == GEN_IPADD && bytes.size() == 4)
            names.push_back(fmt::to_string(fmt::join(bytes, ".")));
    }
    if (!list) names.push_back(name_of(certificate));
    return names;
}

}  // namespace espbench::advice
