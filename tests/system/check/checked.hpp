// Running `espbench check`, and reading its JSON.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <openssl/x509v3.h>

#include "core/bytes.hpp"
#include "results/json.hpp"
#include "support/chains.hpp"
#include "support/expect.hpp"
#include "support/servers.hpp"

namespace espbench::test {

struct Checked : Finished {
    results::Json json;

    [[nodiscard]] const results::Json& chip(std::size_t index = 0) const {
        return json.at("chips").at(index);
    }
    // "STATUS: TEXT FIX" for each reason of that topic.
    [[nodiscard]] std::string said(std::string_view topic, std::size_t index = 0) const {
        std::string text;
        for (const results::Json& reason : chip(index).at("reasons")) {
            if (reason.at("topic") != topic) continue;
            text += fmt::format("{}: {} {}\n", reason.value("status", ""), reason.value("text", ""),
                                reason.value("fix", ""));
        }
        return text;
    }
    [[nodiscard]] double time(const char* name, std::size_t index = 0) const {
        return chip(index).at("times").at(name).at("ns");
    }
    [[nodiscard]] double heap(const char* name, std::size_t index = 0) const {
        return chip(index).at("heap").at(name);
    }
};

inline Checked check_with_advice(const Command& arguments) {
    const Finished finished = run(espbench(Command{"check", "--format", "json"} + arguments));
    if (finished.status == 2 || finished.status > 3) throw std::runtime_error(finished.err);
    return {finished, results::Json::parse(finished.out)};
}

inline Checked check(const Command& arguments, const Command& more = {}) {
    return check_with_advice(arguments + more + Command{"--no-advice"});
}

inline Command about(const TestChain& chain) {
    return {"--chain", chain.chain_file(), "--ca", chain.ca_file(), "--name",
            kHost,     "--trust",          "pem"};
}

inline Checked check(const TestChain& chain, const Command& more) {
    return check(about(chain), more);
}

// OpenSSL's own server. `issuers` is what it sends after the leaf.
inline void serve(Server& server, const TestChain& files, const lab::Identity& leaf,
                  const std::string& issuers, const Command& options) {
    server.start(
        Command{"openssl", "s_server", "-accept", server.address(), "-WWW", "-cert",
                files.file(TestChain::pem(leaf)), "-key", files.file(lab::to_pem(leaf.key.get()))} +
        (issuers.empty() ? Command() : Command{"-cert_chain", files.file(issuers)}) + options);
}

inline void serve(Server& server, const TestChain& chain, const Command& options) {
    serve(server, chain, chain.leaf, TestChain::pem(chain.intermediate), options);
}

// The CA's certificate again, as another CA has issued it.
inline std::string cross_signed(const lab::Identity& authority, const char* name,
                                const lab::Identity& signer) {
    lab::Chain chain;
    chain.push_back(lab::issue({.common_name = name}, authority.key.get(), &signer));
    return lab::to_pem(chain);
}

// Each has a name of 100 bytes.
inline std::string many_authorities(int count) {
    const lab::PrivateKey key = lab::generate_key("p256");
    lab::Chain chain;
    while (std::ssize(chain) < count) {
        const lab::Certificate root = lab::issue(
            {.common_name = fmt::format("Example Certification Authority {:030}", chain.size())},
            key.get(), nullptr);
        for (X509_NAME* name :
             {X509_get_subject_name(root.get()), X509_get_issuer_name(root.get())})
            X509_NAME_add_entry_by_txt(name, "O", MBSTRING_ASC,
                                       bytes_of("Example Organisation").data(), 20, -1, 0);
        X509_sign(root.get(), key.get(), EVP_sha256());
        chain.push_back(lab::share(root.get()));
    }
    return lab::to_pem(chain);
}

inline void add_extension(const lab::Identity& subject, const lab::Identity& issuer, int kind,
                          const char* value) {
    X509* certificate = subject.chain.front().get();
    X509_EXTENSION_free(X509_delete_ext(certificate, X509_get_ext_by_NID(certificate, kind, -1)));
    const FreedBy<X509_EXTENSION, X509_EXTENSION_free> extension(
        X509V3_EXT_conf_nid(nullptr, nullptr, kind, value));
    X509_add_ext(certificate, extension.get(), -1);
    X509_sign(certificate, issuer.key.get(), EVP_sha256());
}

// A device's P-256 certificate from a CA with an Ed25519 key.
inline lab::Identity signed_with_ed25519(const lab::Identity& issuer) {
    lab::Identity device = TestChain::make_leaf("p256", issuer);
    const lab::PrivateKey key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
    X509_sign(device.chain.front().get(), key.get(), nullptr);
    return device;
}

}  // namespace espbench::test
