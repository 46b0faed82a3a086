// The lab's certificates and keys, in a folder whose layout docs/network.md gives.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/certificates.hpp"

namespace espbench::lab {

// Each has a root, an intermediate and leaves of that key type.
inline constexpr std::array<std::string_view, 2> kChainTypes{"rsa2048", "p256"};

class Pki {
public:
    // Makes what is missing, and renews what is not valid now. It never replaces a CA's key. If the
    // server certificates are not for `address`, they alone are issued again. They are always for
    // loopback too.
    Pki(std::filesystem::path folder, const std::optional<std::string>& address);
    // `now` may be wrong, so a certificate that is issued again keeps all the time that it had.
    Pki(std::filesystem::path folder, const std::optional<std::string>& address, Moment now);

    static std::filesystem::path default_folder();

    // `name` is "root", "intermediate", "server", "radius", "client", or for rsa2048 also
    // "client-rsa4096". A leaf's certificate file holds the intermediate too.
    [[nodiscard]] std::filesystem::path certificate_file(std::string_view chain,
                                                         std::string_view name) const;
    [[nodiscard]] std::filesystem::path key_file(std::string_view chain,
                                                 std::string_view name) const;
    [[nodiscard]] Identity identity(std::string_view chain, std::string_view name) const;
    [[nodiscard]] Chain root(std::string_view chain) const;
    // The server's, as it was when this object was made: another run may reissue the file.
    [[nodiscard]] const Identity& server(std::string_view chain) const;
    [[nodiscard]] std::string pre_shared_key() const;

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    // The files that the constructor wrote, relative to the folder.
    [[nodiscard]] const std::vector<std::string>& written() const { return written_; }
    // Why the constructor renewed certificates, and what is left to do. Empty if it renewed none.
    [[nodiscard]] std::string renewal_advice() const;

private:
    void create_authority(std::string_view chain);
    void renew_authority(std::string_view chain, std::string_view name);
    Identity renew_leaf(std::string_view chain, std::string_view name, std::string_view key_type,
                        CertificateRequest request);
    void write(const std::filesystem::path& path, const std::string& content);

    std::filesystem::path folder_;
    Moment now_;
    bool has_renewed_ = false;
    bool has_renewed_root_ = false;
    std::vector<Identity> servers_;
    std::vector<std::string> written_;
};

}  // namespace espbench::lab
