#include "protocols/snmp/keys.hpp"

#include <algorithm>
#include <array>

#include "crypto/secrets.hpp"
#include "protocols/snmp/message.hpp"

namespace espbench::snmp {
namespace {

constexpr std::size_t kStretchedSize = std::size_t{1} << 20U;

// `repeated` holds the password over and over, for a chunk and a password more. So every chunk of
// the endless repetition is a window on it, and no byte is copied while the hash runs.
Status hash_repetition(crypto::Hasher& hasher, Bytes repeated, std::size_t period,
                       MutableBytes digest) {
    const std::size_t chunk_size = repeated.size() - period;
    EB_TRY(hasher.start());
    for (std::size_t done = 0; done < kStretchedSize; done += chunk_size) {
        const std::size_t size = std::min(chunk_size, kStretchedSize - done);
        EB_TRY(hasher.update(repeated.subspan(done % period, size)));
    }
    return hasher.finish(digest);
}

Result<Key> derive(crypto::Provider& provider, crypto::Hash hash, Bytes password, Bytes engine_id) {
    Key master = EB_TRY(password_to_key(provider, hash, password));
    const Result<Key> localized = localize(provider, hash, master, engine_id);
    crypto::wipe(
        master.resize(master.size()));  // It would open every engine that has this password.
    return localized;
}

Result<Key> extension_of(crypto::Provider& provider, crypto::Hash hash, Extension extension,
                         Bytes localized, Bytes engine_id) {
    if (extension == Extension::reeder) return derive(provider, hash, localized, engine_id);
    Key digest;
    EB_TRY(provider.hash(hash, localized, digest.resize(crypto::digest_size(hash))));
    return digest;
}

Status check(const Credentials& credentials) {
    static_assert(kMaxNameSize == 32 && kMinPasswordSize == 8);
    EB_TRY(require(!credentials.name.empty() && credentials.name.size() <= kMaxNameSize, nullptr,
                   "a user's name has 1 to 32 characters"));
    EB_TRY(require(credentials.auth != nullptr || credentials.priv == nullptr, nullptr,
                   "privacy needs authentication"));
    return require(
        (credentials.auth == nullptr || credentials.auth_password.size() >= kMinPasswordSize) &&
            (credentials.priv == nullptr || credentials.priv_password.size() >= kMinPasswordSize),
        nullptr, "a password needs at least 8 characters");
}

}  // namespace

Result<Key> password_to_key(crypto::Provider& provider, crypto::Hash hash, Bytes password,
                            std::size_t chunk_size) {
    assert(chunk_size > 0);
    EB_TRY(require(!password.empty(), "deriving a key", "the password is empty"));
    const auto hasher = EB_TRY(provider.hasher(hash));
    const Buffer repeated = EB_TRY(Buffer::zeroed(chunk_size + password.size()));
    for (std::size_t i = 0; i < repeated.size(); ++i) repeated[i] = password[i % password.size()];

    Key key;
    const Status hashed =
        hash_repetition(*hasher, repeated, password.size(), key.resize(crypto::digest_size(hash)));
    crypto::wipe(repeated);
    EB_TRY(hashed);
    return key;
}

Result<Key> localize(crypto::Provider& provider, crypto::Hash hash, Bytes key, Bytes engine_id) {
    assert(key.size() <= crypto::kMaxDigestSize && engine_id.size() <= kMaxEngineIdSize);
    std::array<std::uint8_t, 2 * crypto::kMaxDigestSize + kMaxEngineIdSize> joined{};
    auto* end = joined.begin();
    for (const Bytes part : {key, engine_id, key}) end = std::ranges::copy(part, end).out;

    const MutableBytes input(joined.begin(), end);
    Key localized;
    const Status hashed = provider.hash(hash, input, localized.resize(crypto::digest_size(hash)));
    crypto::wipe(input);
    EB_TRY(hashed);
    return localized;
}

Result<Octets<kMaxPrivKeySize>> fit_to_cipher(crypto::Provider& provider, crypto::Hash hash,
                                              const PrivProtocol& priv, Bytes localized,
                                              Bytes engine_id) {
    // Both drafts can extend again and again, but even MD5 needs it only once.
    static_assert(2 * crypto::digest_size(crypto::Hash::md5) >= kMaxPrivKeySize);
    Octets<kMaxPrivKeySize> fitted;
    const MutableBytes key = fitted.resize(priv.key_size);
    const std::size_t own = std::min(key.size(), localized.size());
    std::ranges::copy(localized.first(own), key.begin());
    if (own < key.size()) {
        const Key more = EB_TRY(extension_of(provider, hash, priv.extension, localized, engine_id));
        std::ranges::copy(Bytes(more).first(key.size() - own), key.subspan(own).begin());
    }
    return fitted;
}

Result<User> make_user(crypto::Provider& provider, const Credentials& credentials,
                       Bytes engine_id) {
    EB_TRY(check(credentials));
    User user{.auth = credentials.auth,
              .priv = credentials.priv,
              .name = Octets<kMaxNameSize>(bytes_of(credentials.name))};
    if (user.auth == nullptr) return user;
    const crypto::Hash hash = user.auth->hash;
    user.auth_key = EB_TRY(derive(provider, hash, bytes_of(credentials.auth_password), engine_id));
    if (user.priv == nullptr) return user;
    const Key key = EB_TRY(derive(provider, hash, bytes_of(credentials.priv_password), engine_id));
    user.priv_key = EB_TRY(fit_to_cipher(provider, hash, *user.priv, key, engine_id));
    return user;
}

}  // namespace espbench::snmp
