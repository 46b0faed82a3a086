// Certificate chains that a test makes for itself.
#pragma once

#include <string>

#include "lab/certificates.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace espbench::test {

inline constexpr const char* kHost = "server.test";

// A root, an intermediate and a leaf for kHost, with keys of those types.
class TestChain {
public:
    TestChain(const std::string& root_key, const std::string& intermediate_key,
              const std::string& leaf_key, std::chrono::days leaf_lifetime = std::chrono::days(90))
        : root(make({.common_name = "Root"}, root_key, nullptr)),
          intermediate(make({.common_name = "Intermediate"}, intermediate_key, &root)),
          leaf(make_leaf(leaf_key, intermediate, leaf_lifetime)) {}

    // The path of a new file with that content.
    [[nodiscard]] std::string file(const std::string& content) const {
        std::string path = folder_ / std::to_string(files_++);
        write_file(path, content);
        return path;
    }
    [[nodiscard]] std::string ca_file() const { return file(pem(root)); }
    [[nodiscard]] std::string chain_file() const { return file(pem(leaf) + pem(intermediate)); }
    [[nodiscard]] std::string key_file() const { return file(lab::to_pem(leaf.key.get())); }
    static std::string pem(const lab::Identity& identity) { return lab::to_pem(identity.chain); }

    static lab::Identity make(const lab::CertificateRequest& request, const std::string& key_type,
                              const lab::Identity* issuer) {
        lab::Identity identity{{}, lab::generate_key(key_type)};
        identity.chain.push_back(lab::issue(request, identity.key.get(), issuer));
        return identity;
    }
    static lab::Identity make_leaf(const std::string& key_type, const lab::Identity& issuer,
                                   std::chrono::days lifetime = std::chrono::days(90)) {
        using enum lab::CertificateRequest::Use;
        return make({kHost, client_and_server, {kHost, "127.0.0.1"}, lifetime}, key_type, &issuer);
    }

    lab::Identity root;
    lab::Identity intermediate;
    lab::Identity leaf;

private:
    TemporaryFolder folder_;
    mutable int files_ = 0;
};

}  // namespace espbench::test
