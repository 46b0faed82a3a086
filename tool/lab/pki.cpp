#include "lab/pki.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include "core/lab_ports.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::lab {
namespace {

namespace fs = std::filesystem;
using Use = CertificateRequest::Use;

constexpr std::chrono::days kAuthorityLifetime{7300};
constexpr std::size_t kPskSize = 32;

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw BadInput(fmt::format("cannot make the folder '{}': {}. Try another with --dir.",
                                   folder.string(), system_words(error)));
}

Identity make_authority(std::string_view chain, std::string_view rank, const Identity* issuer,
                        Moment now) {
    Identity authority{{}, generate_key(chain)};
    const CertificateRequest request{.common_name = fmt::format("espbench lab {} {}", chain, rank),
                                     .validity = Validity::starting(now, kAuthorityLifetime)};
    authority.chain.push_back(issue(request, authority.key.get(), issuer));
    return authority;
}

std::string date_of(Moment moment) {
    const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(moment));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string random_hex(std::size_t size) {
    std::vector<unsigned char> bytes(size);
    checked(RAND_bytes(bytes.data(), static_cast<int>(size)) == 1);
    return fmt::format("{:02x}\n", fmt::join(bytes, ""));
}

}  // namespace

Pki::Pki(fs::path folder, const std::optional<std::string>& address)
    : Pki(std::move(folder), address, present_moment()) {}

Pki::Pki(fs::path folder, const std::optional<std::string>& address, Moment now)
    : folder_(std::move(folder)), now_(now) {
    make_folder(folder_);
    // Two first runs may start at once.
    const os::FolderLock lock(folder_);
    CertificateRequest server{"espbench lab", Use::server, {"localhost", "127.0.0.1"}};
    if (address && std::ranges::count(server.names, *address) == 0)
        server.names.push_back(*address);
    const CertificateRequest client{kDeviceName, Use::client_and_server, {kDeviceName}};

    for (const std::string_view chain : kChainTypes) {
        if (!fs::exists(folder_ / chain)) create_authority(chain);
        renew_authority(chain, "root");
        renew_authority(chain, "intermediate");
        servers_.push_back(renew_leaf(chain, "server", chain, server));
        renew_leaf(chain, "radius", chain, {kRadiusName, Use::server, {kRadiusName}});
        renew_leaf(chain, "client", chain, client);
    }
    renew_leaf("rsa2048", "client-rsa4096", "rsa4096", client);
    if (!fs::exists(folder_ / "psk.key")) write(folder_ / "psk.key", random_hex(kPskSize));
}

fs::path Pki::default_folder() {
    return os::state_folder() / "pki";
}

fs::path Pki::certificate_file(std::string_view chain, std::string_view name) const {
    return folder_ / chain / fmt::format("{}.pem", name);
}

fs::path Pki::key_file(std::string_view chain, std::string_view name) const {
    return folder_ / chain / fmt::format("{}.key", name);
}

Identity Pki::identity(std::string_view chain, std::string_view name) const {
    return read_identity(certificate_file(chain, name), key_file(chain, name));
}

Chain Pki::root(std::string_view chain) const {
    return read_chain(certificate_file(chain, "root"));
}

const Identity& Pki::server(std::string_view chain) const {
    return servers_.at(
        static_cast<std::size_t>(std::ranges::find(kChainTypes, chain) - kChainTypes.begin()));
}

std::string Pki::pre_shared_key() const {
    const fs::path path = folder_ / "psk.key";
    const std::string digits = read_file(path, 1024).substr(0, 2 * kPskSize);
    std::string key(kPskSize, '\0');
    std::size_t size = 0;
    OPENSSL_hexstr2buf_ex(reinterpret_cast<unsigned char*>(key.data()), key.size(), &size,
                          digits.c_str(), '\0');
    if (size != kPskSize)
        throw BadInput(
            fmt::format("'{}' does not hold 64 hexadecimal digits. Delete it to get a new key.",
                        path.string()));
    return key;
}

std::string Pki::renewal_advice() const {
    if (!has_renewed_) return "";
    return fmt::format(
        "By this PC's clock it is {}, and certificates in {} were not valid then. They are "
        "renewed, with the same keys, and are still valid for their old dates too. If the clock is "
        "wrong, set it. Otherwise run 'espbench provision' again for each board that you use from "
        "a bare console{}.",
        date_of(now_), folder_.string(),
        has_renewed_root_ ? ", and give the new root.pem to each server that has a copy" : "");
}

// In a folder of its own that is renamed when it is whole, so that no CA is ever half there.
void Pki::create_authority(std::string_view chain) {
    const Identity root = make_authority(chain, "root", nullptr, now_);
    const Identity intermediate = make_authority(chain, "intermediate", &root, now_);
    const std::string draft = fmt::format(".{}-draft", chain);
    make_folder(folder_ / draft);
    for (const auto& [name, authority] :
         {std::pair{"root", &root}, {"intermediate", &intermediate}}) {
        write_file(key_file(draft, name), to_pem(authority->key.get()), Secrecy::owner_only);
        write_file(certificate_file(draft, name), to_pem(authority->chain));
        for (const char* ending : {"key", "pem"})
            written_.push_back(fmt::format("{}/{}.{}", chain, name, ending));
    }
    os::replace(folder_ / draft, folder_ / chain);
}

void Pki::renew_authority(std::string_view chain, std::string_view name) {
    const fs::path path = certificate_file(chain, name);
    Chain authority = read_chain(path);
    const Validity old = Validity::of(authority.front().get());
    if (old.covers(now_)) return;

    const fs::path root_key = key_file(chain, "root");
    const Validity wider = old.joined(Validity::starting(now_, kAuthorityLifetime));
    authority.front() = fs::exists(root_key)
                            ? reissue(authority.front().get(), wider, read_key(root_key).get())
                            : nullptr;
    if (!authority.front()) {
        throw BadInput(fmt::format(
            "'{}' is valid from {} to {}, and by this PC's clock it is {}. If the clock is wrong, "
            "set it. Otherwise put the key that signed it in '{}', or move the folder '{}' away "
            "to get a new CA, and provision each board again.",
            path.string(), date_of(old.from), date_of(old.until), date_of(now_), root_key.string(),
            (folder_ / chain).string()));
    }
    write(path, to_pem(authority));
    has_renewed_ = true;
    has_renewed_root_ |= name == "root";
}

Identity Pki::renew_leaf(std::string_view chain, std::string_view name, std::string_view key_type,
                         CertificateRequest request) {
    request.validity = Validity::starting(now_, request.lifetime);
    if (!fs::exists(key_file(chain, name))) {
        fs::remove(certificate_file(chain, name));
        write(key_file(chain, name), to_pem(generate_key(key_type).get()));
    }
    if (fs::exists(certificate_file(chain, name))) {
        Identity leaf = identity(chain, name);
        X509* certificate = leaf.chain.front().get();
        const auto is_covered = [&](const std::string& wanted) {
            return is_for(certificate, wanted);
        };
        const bool is_valid = std::ranges::all_of(leaf.chain, [&](const Certificate& link) {
            return Validity::of(link.get()).covers(now_);
        });
        if (is_valid && std::ranges::all_of(request.names, is_covered)) return leaf;
        has_renewed_ |= !is_valid;
        request.validity = request.validity->joined(Validity::of(certificate));
    }
    Identity issuer = identity(chain, "intermediate");
    Identity leaf{{}, read_key(key_file(chain, name))};
    leaf.chain.push_back(issue(request, leaf.key.get(), &issuer));
    leaf.chain.push_back(std::move(issuer.chain.front()));
    write(certificate_file(chain, name), to_pem(leaf.chain));
    return leaf;
}

void Pki::write(const fs::path& path, const std::string& content) {
    write_file(path, content, path.extension() == ".key" ? Secrecy::owner_only : Secrecy::ordinary);
    written_.push_back(path.lexically_relative(folder_).generic_string());
}

}  // namespace espbench::lab
