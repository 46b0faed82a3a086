#include "lab/pki.hpp"

#include "lab/addresses.hpp"
#include "support/errors.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

namespace fs = std::filesystem;

class PkiTest : public testing::Test {
protected:
    PkiTest() { fs::copy(shared_pki().folder(), folder.path(), fs::copy_options::recursive); }

    TemporaryFolder folder;
};

TEST_F(PkiTest, OpenSslAcceptsEachLeafForItsPurpose) {
    const lab::Pki pki(folder.path(), "192.0.2.7");
    for (const std::string_view chain : lab::kChainTypes) {
        for (const auto& [name, check] : std::initializer_list<std::pair<const char*, Command>>{
                 {"server", {"sslserver", "-verify_ip", "192.0.2.7"}},
                 {"radius", {"sslserver", "-verify_hostname", "radius.espbench.test"}},
                 {"client", {"sslclient", "-verify_hostname", "device.espbench.test"}}}) {
            const std::string leaf = pki.certificate_file(chain, name);
            const Finished verdict = run({"openssl", "verify", "-x509_strict", "-CAfile",
                                          pki.certificate_file(chain, "root"), "-untrusted", leaf,
                                          "-purpose", check[0], check[1], check[2], leaf});
            EXPECT_EQ(verdict.status, 0) << verdict.err;
        }
    }
}

TEST_F(PkiTest, KeysAreForTheirOwnerAlone) {
    int keys = 0;
    for (const auto& entry : fs::recursive_directory_iterator(shared_pki().folder())) {
        if (entry.path().extension() != ".key") continue;
        EXPECT_EQ(entry.status().permissions(), fs::perms::owner_read | fs::perms::owner_write)
            << entry.path();
        ++keys;
    }
    EXPECT_EQ(keys, 12);
}

TEST_F(PkiTest, ANewAddressReissuesTheServerCertificatesAlone) {
    EXPECT_THAT(lab::Pki(folder.path(), "192.0.2.7").written(),
                ElementsAre("rsa2048/server.pem", "p256/server.pem"));
    EXPECT_THAT(lab::Pki(folder.path(), "192.0.2.7").written(), ElementsAre());
    EXPECT_THAT(lab::Pki(folder.path(), "127.0.0.1").written(), ElementsAre());
    EXPECT_EQ(slurp(folder / "p256/root.key"), slurp(shared_pki().key_file("p256", "root")));
}

TEST_F(PkiTest, ALostLeafIsMadeAgainButADamagedCaIsNeverReplaced) {
    fs::remove(folder / "p256/client.key");
    EXPECT_THAT(lab::Pki(folder.path(), std::nullopt).written(),
                ElementsAre("p256/client.key", "p256/client.pem"));
    write_file(folder / "p256/intermediate.key", "damaged");
    EXPECT_THROW(lab::Pki(folder.path(), "192.0.2.7"), BadInput);
    EXPECT_EQ(slurp(folder / "p256/intermediate.key"), "damaged");
}

TEST_F(PkiTest, ChainsReadAlikeInEveryFormThatPeopleHave) {
    const std::string pem = slurp(folder / "rsa2048/server.pem");
    const std::string der = lab::to_der(lab::read_chain(folder / "rsa2048/server.pem"));
    std::string windows = "\xef\xbb\xbf";
    for (const char character : pem)
        windows += character == '\n' ? "\r\n" : std::string(1, character);
    for (const std::string& form :
         {windows, der, "depth=1 CN = x\n\n" + pem + "---\nServer certificate\n",
          slurp(folder / "rsa2048/server.key") + pem}) {
        write_file(folder / "form", form);
        EXPECT_EQ(lab::to_der(lab::read_chain(folder / "form")), der);
    }
}

TEST(Addresses, TheLabLeavesLoopbackOnlyForABoard) {
    // 172.17.0.1/16 and 192.168.1.5/24.
    const std::vector<os::LocalAddress> own{{0xac110001, 0xffff0000}, {0xc0a80105, 0xffffff00}};
    const auto choose = [&](const lab::DeviceSituation& device, const char* asked) {
        const lab::Addresses addresses = lab::choose_addresses(device, asked, own);
        return addresses.listen + " " + addresses.told;
    };
    EXPECT_EQ(choose({"127.0.0.1", "host"}, ""), "127.0.0.1 127.0.0.1");
    EXPECT_EQ(choose({"10.0.2.15", "emulated"}, ""), "127.0.0.1 10.0.2.2");
    EXPECT_EQ(choose({"10.0.3.15", "emulated"}, "10.0.3.2"), "127.0.0.1 10.0.3.2");
    EXPECT_EQ(choose({"192.168.1.77", "silicon"}, ""), "192.168.1.5 192.168.1.5");
    EXPECT_EQ(choose({"127.0.0.1", "host"}, "192.168.1.5"), "192.168.1.5 192.168.1.5");
    EXPECT_EQ(choose({"192.168.9.2", "silicon"}, "192.0.2.1"), "0.0.0.0 192.0.2.1");
    EXPECT_THROW(lab::choose_addresses({"192.168.1.77", "silicon"}, "", {}), BadInput);
}

}  // namespace
}  // namespace espbench::test
