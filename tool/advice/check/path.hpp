// From a heap of certificates to the path that a device has to validate.
#pragma once

#include <string>
#include <vector>

#include "advice/check/keys.hpp"
#include "advice/check/verdict.hpp"
#include "lab/certificates.hpp"

namespace espbench::advice {

// It points into the chains that it was found in.
struct Path {
    std::vector<X509*> links;  // The leaf, then each one's issuer, up to the one below the anchor.
    X509* anchor = nullptr;    // Null if no certificate at hand has issued the last link.
    bool is_trusted = false;   // The anchor is one of the user's CAs, and not merely a root.
    std::vector<X509*> unused{};  // The rest of the chain, which is sent all the same.

    [[nodiscard]] X509* leaf() const { return links.front(); }
    // The links and the anchor, each once.
    [[nodiscard]] std::vector<X509*> all() const;
    // The links and the rest.
    [[nodiscard]] std::vector<X509*> sent() const;
    // The key that checks each link's signature. A certificate that is its own anchor needs none.
    [[nodiscard]] std::vector<KeyType> signing_keys() const;
    // "example.com (RSA-2048)", for each certificate and for an anchor that is not at hand.
    [[nodiscard]] std::vector<std::string> in_words() const;
};

// The certificate that has issued none of the others. Of several, one for `name` is preferred.
X509* find_leaf(const lab::Chain& chain, const std::string& name);
Path find_path(X509* leaf, const lab::Chain& chain, const lab::Chain& trusted);

// The common name, or else the whole subject.
std::string name_of(const X509* certificate);
// The host names and addresses that it is for.
std::vector<std::string> names_in(const X509* certificate);

// Whether it leads to a CA, is in date, and is for `name` unless that is empty.
Reasons judge_trust(const Path& path, bool has_ca, const std::string& name,
                    const sdk::Project& project);
// Whether a server that sent `chain` sent it in order.
Reasons judge_order(const Path& path, const lab::Chain& chain);

}  // namespace espbench::advice
