#include "lab/secrets.hpp"

#include <array>
#include <span>

#include <fmt/format.h>
#include <openssl/hmac.h>

#include "core/bytes.hpp"

namespace espbench::lab {

std::string derived_secret(const Pki& pki, std::string_view purpose) {
    const std::string key = pki.pre_shared_key();
    std::array<unsigned char, EVP_MAX_MD_SIZE> tag{};
    checked(HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytes_of(purpose).data(),
                 purpose.size(), tag.data(), nullptr));
    return fmt::format("{:02x}", fmt::join(std::span(tag).first(12), ""));
}

}  // namespace espbench::lab
