#include "advice/check/path.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <openssl/x509v3.h>

#include "core/text.hpp"

namespace espbench::advice {
namespace {

using enum Reason::Weight;

constexpr int kDaysOfNotice = 30;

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

std::string date_of(const ASN1_TIME* time) {
    std::tm date{};
    return ASN1_TIME_to_tm(time, &date) == 1 ? fmt::format("{:%F}", date) : "an unreadable date";
}

Reason judge_anchor(const Path& path, bool has_ca) {
    const std::string last = name_of(path.links.back());
    const std::string issuer = readable(X509_get_issuer_name(path.links.back()));
    if (path.is_trusted) return {fine, "trust", fmt::format("The chain leads to {}.", issuer)};
    if (!has_ca && path.anchor == nullptr) {
        return {warning, "trust",
                fmt::format("Trust is not checked. {} was issued by {}, which must be the "
                            "device's CA; the figures guess its key from that signature.",
                            last, issuer),
                "Give the device's CA certificate with --ca."};
    }
    if (!has_ca) {
        return {warning, "trust",
                fmt::format("Trust is not checked. The chain ends in {}.", issuer),
                "Give the device's CA certificate with --ca."};
    }
    if (path.anchor != nullptr) {
        return {no, "trust",
                fmt::format("The chain leads to {}, which is not the CA given.", issuer),
                fmt::format("Give the device {} as its CA.", issuer)};
    }
    return {no, "trust",
            fmt::format("The chain is not whole, or is another CA's: {} was signed by {}, which "
                        "neither the chain nor --ca holds.",
                        last, issuer),
            fmt::format("If {} is an intermediate, have the server send it too: a device does not "
                        "fetch it as a browser does. If it is a root, make it the device's CA.",
                        issuer)};
}

void judge_dates(const Path& path, const sdk::Project& project, Reasons& reasons) {
    const char* unnoticed = project.is_on("MBEDTLS_HAVE_TIME_DATE")
                                ? ""
                                : " This build would not notice: it checks no dates without "
                                  "CONFIG_MBEDTLS_HAVE_TIME_DATE.";
    const std::size_t before = reasons.size();
    for (const X509* certificate : path.all()) {
        const ASN1_TIME* start = X509_get0_notBefore(certificate);
        const ASN1_TIME* end = X509_get0_notAfter(certificate);
        const std::string name = name_of(certificate);
        int days_left = 0;
        ASN1_TIME_diff(&days_left, nullptr, nullptr, end);
        if (lab::has_expired(certificate)) {
            reasons.push_back({no, "dates",
                               fmt::format("{} expired on {}.{}", name, date_of(end), unnoticed),
                               "Renew it."});
        } else if (X509_cmp_current_time(start) > 0) {
            reasons.push_back(
                {no, "dates",
                 fmt::format("{} is not valid until {}.{}", name, date_of(start), unnoticed),
                 "Wait, or check the clock of the machine that issued it."});
        } else if (days_left < kDaysOfNotice) {
            reasons.push_back({warning, "dates",
                               fmt::format("{} expires on {}.", name, date_of(end)),
                               "Check again once it is renewed: its issuer or key may change."});
        }
    }
    if (reasons.size() == before)
        reasons.push_back({fine, "dates", "Every certificate is in date."});
}

// As Mbed TLS has it: the common name counts only where there are no others, and a wildcard is any
// first label, even of "*.local".
Reason judge_name(X509* leaf, const std::string& name) {
    const std::vector<std::string> names = names_in(leaf);
    const std::string wildcard = "*" + name.substr(std::min(name.find('.'), name.size()));
    const auto fits = [&](const std::string& own) {
        return equals_ignoring_case(own, name) ||
               (own != "*" && equals_ignoring_case(own, wildcard));
    };
    if (X509_check_ip_asc(leaf, name.c_str(), 0) == 1 || std::ranges::any_of(names, fits))
        return {fine, "name", fmt::format("The server's certificate is for {}.", name)};
    return {
        no, "name",
        fmt::format("The server's certificate is not for {}, but for {}.", name,
                    names.empty() ? "no host"
                                  : fmt::to_string(fmt::join(names | std::views::take(5), ", "))),
        "Connect by one of its names, set esp-tls's common_name to one, or reissue it."};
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
    return keys;
}

std::vector<std::string> Path::in_words() const {
    std::vector<std::string> words{
        fmt::format("{} ({})", name_of(leaf()), key_type_of(leaf()).label)};
    for (const KeyType& key : signing_keys()) {
        const X509* signed_by_it = links[words.size() - 1];
        words.push_back(
            fmt::format("{} ({})", readable(X509_get_issuer_name(signed_by_it)), key.label));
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
    for (const lab::Certificate& certificate : chain) {
        if (!is_among(path.sent(), certificate.get())) path.unused.push_back(certificate.get());
    }
    return path;
}

std::string name_of(const X509* certificate) {
    return readable(X509_get_subject_name(certificate));
}

std::vector<std::string> names_in(const X509* certificate) {
    const lab::Handle<GENERAL_NAMES, GENERAL_NAMES_free> list(static_cast<GENERAL_NAMES*>(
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

Reasons judge_trust(const Path& path, bool has_ca, const std::string& name,
                    const sdk::Project& project) {
    Reasons reasons{judge_anchor(path, has_ca)};
    for (X509* issuer : path.all() | std::views::drop(1)) {
        if (X509_check_ca(issuer) != 0) continue;
        reasons.push_back(
            {no, "trust",
             fmt::format("{} has signed a certificate, and is no CA.", name_of(issuer)),
             "Reissue it with basicConstraints CA:TRUE and keyCertSign."});
    }
    judge_dates(path, project, reasons);
    if (!name.empty()) reasons.push_back(judge_name(path.leaf(), name));
    return reasons;
}

Reasons judge_order(const Path& path, const lab::Chain& chain) {
    // Mbed TLS looks for an issuer only among the certificates that follow.
    auto position = chain.begin();
    for (const X509* link : path.links) {
        position = std::ranges::find_if(position, chain.end(), [&](const lab::Certificate& sent) {
            return X509_cmp(sent.get(), link) == 0;
        });
        if (position != chain.end()) continue;
        return {{no, "order",
                 fmt::format("The server sends {} before a certificate that it has issued.",
                             name_of(link)),
                 "Put the server's certificate first in its file, and each issuer after it."}};
    }
    return {{fine, "order", "The server sends its certificates in order."}};
}

}  // namespace espbench::advice
