#include "protocols/snmp/keys.hpp"

#include <fmt/format.h>

#include "device/default_provider.hpp"
#include "lab/snmp_codec.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using namespace snmp;

constexpr auto kEngineId = kHex<"000000000000000000000002">;

std::string hex(Bytes bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

User maplesyrup(std::string_view auth, std::string_view priv = "") {
    return must(make_user(
        default_provider(),
        {"user", find_auth_protocol(auth), "maplesyrup", find_priv_protocol(priv), "maplesyrup"},
        kEngineId));
}

// RFC 3414 A.3.
TEST(SnmpKeys, AreThoseOfTheRfc) {
    EXPECT_EQ(
        hex(must(password_to_key(default_provider(), crypto::Hash::md5, bytes_of("maplesyrup")))),
        "9faf3283884e92834ebc9847d8edd963");
    EXPECT_EQ(hex(maplesyrup("MD5").auth_key), "526f5eed9fcce26f8964c2930787d82b");
    EXPECT_EQ(hex(maplesyrup("SHA").auth_key), "6695febc9288e36282235fc7151f128497b38f3f");
}

// RFC 7860 prints no vectors.
TEST(SnmpKeys, WithSha2AreOpenSsls) {
    for (const std::string name : {"SHA-224", "SHA-256", "SHA-384", "SHA-512"}) {
        const auto master = lab::snmp::password_to_key(name, "maplesyrup");
        EXPECT_EQ(hex(maplesyrup(name).auth_key),
                  hex(lab::snmp::localize(name, master, {kEngineId.begin(), kEngineId.end()})));
    }
}

// The tails are computed, not published. The system tests hold both extensions to net-snmp.
TEST(SnmpKeys, TheExtensionsDifferOnlyWhereTheHashIsTooShort) {
    const std::string md5 = hex(maplesyrup("MD5").auth_key);
    EXPECT_EQ(hex(maplesyrup("MD5", "AES-256").priv_key), md5 + "fa24a92467426c2f4b09192be10dfaec");
    EXPECT_EQ(hex(maplesyrup("MD5", "AES-256-C").priv_key),
              md5 + "79eff44a90650ee0a3a40abfac5acc12");
    const std::string sha1 = hex(maplesyrup("SHA").auth_key);
    EXPECT_EQ(hex(maplesyrup("SHA", "AES-192").priv_key), sha1 + "505e07eb");
    EXPECT_EQ(hex(maplesyrup("SHA", "AES-192-C").priv_key), sha1 + "9b8b6d78");
    EXPECT_EQ(hex(maplesyrup("SHA-256", "AES-256").priv_key),
              hex(maplesyrup("SHA-256", "AES-256-C").priv_key));
}

RC_GTEST_PROP(SnmpKeys, DoNotDependOnTheChunkSize, ()) {
    const auto password = *rc::gen::nonEmpty<std::string>();
    const auto chunk_size = *rc::gen::inRange<std::size_t>(40, 5000);
    const Key key = must(
        password_to_key(default_provider(), crypto::Hash::md5, bytes_of(password), chunk_size));
    RC_ASSERT(hex(key) == hex(lab::snmp::password_to_key("MD5", password)));
}

TEST(SnmpKeys, BadCredentialsAreRefused) {
    const auto error = [](const Credentials& credentials) {
        return error_of(make_user(default_provider(), credentials, kEngineId));
    };
    const AuthProtocol* md5 = find_auth_protocol("md5");
    const PrivProtocol* des = find_priv_protocol("des");
    EXPECT_EQ(error({std::string(32, 'u'), md5, "12345678", des, "12345678"}), "");
    EXPECT_THAT(error({"u", md5, "1234567"}), HasSubstr("at least 8"));
    EXPECT_THAT(error({"u", md5, "12345678", des, "1234567"}), HasSubstr("at least 8"));
    EXPECT_THAT(error({"u", nullptr, "", des, "12345678"}), HasSubstr("needs authentication"));
    EXPECT_THAT(error({"", md5, "12345678"}), HasSubstr("1 to 32"));
    EXPECT_THAT(error({std::string(33, 'u'), md5, "12345678"}), HasSubstr("1 to 32"));
}

}  // namespace
}  // namespace espbench::test
