#include "lab/pki.hpp"

#include <fmt/core.h>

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

    // OpenSSL's verdict on a leaf's file, by the true clock.
    static int verify(const std::string& root, const std::string& leaf) {
        return run({"openssl", "verify", "-x509_strict", "-check_ss_sig", "-CAfile", root,
                    "-untrusted", leaf, leaf})
            .status;
    }

    // Old and new files must go together, since boards and servers keep copies.
    void expect_to_work_with_the_original() const {
        for (const std::string_view chain : lab::kChainTypes) {
            const std::string root = folder / fmt::format("{}/root.pem", chain);
            for (const char* name : {"server", "radius", "client"}) {
                const std::string leaf = folder / fmt::format("{}/{}.pem", chain, name);
                EXPECT_EQ(verify(root, leaf), 0) << leaf;
                EXPECT_EQ(verify(shared_pki().certificate_file(chain, "root"), leaf), 0) << leaf;
                EXPECT_EQ(verify(root, shared_pki().certificate_file(chain, name)), 0) << leaf;
            }
        }
    }

    // Leaves the dates that a clock which is `error` years wrong would have given.
    void misdate(const std::string& chain, const std::string& name, int error) const {
        const std::string stem = folder / (chain + '/');
        const bool is_authority = name == "root" || name == "intermediate";
        const lab::PrivateKey key =
            lab::read_key(stem + (is_authority ? "root.key" : "intermediate.key"));
        const lab::Certificate certificate =
            std::move(lab::read_chain(stem + name + ".pem").front());
        lab::Chain links;
        links.push_back(lab::reissue(
            certificate.get(), lab::Validity::starting(in_years(error), std::chrono::days(3650)),
            key.get()));
        write_file(stem + name + ".pem",
                   lab::to_pem(links) + (is_authority ? "" : slurp(stem + "intermediate.pem")));
    }

    static lab::Moment in_years(int years) {
        return lab::present_moment() + std::chrono::years(years);
    }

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

TEST_F(PkiTest, WhatAWrongClockDatedIsRenewedWithTheSameKeys) {
    for (const int error : {40, -40}) {
        for (const char* name : {"root", "intermediate", "server", "radius", "client"})
            misdate("p256", name, error);
        ASSERT_NE(verify(folder / "p256/root.pem", folder / "p256/server.pem"), 0);
        const lab::Pki pki(folder.path(), std::nullopt);
        EXPECT_THAT(pki.written(),
                    ElementsAre("p256/root.pem", "p256/intermediate.pem", "p256/server.pem",
                                "p256/radius.pem", "p256/client.pem"));
        EXPECT_THAT(pki.renewal_advice(), AllOf(HasSubstr("provision"), HasSubstr("root.pem")));
        expect_to_work_with_the_original();
    }
}

TEST_F(PkiTest, ALeafThatIsNotYetValidIsRenewedAlone) {
    misdate("p256", "client", 12);
    const lab::Pki pki(folder.path(), std::nullopt);
    EXPECT_THAT(pki.written(), ElementsAre("p256/client.pem"));
    EXPECT_THAT(pki.renewal_advice(), AllOf(HasSubstr("provision"), Not(HasSubstr("root.pem"))));
    EXPECT_EQ(verify(folder / "p256/root.pem", folder / "p256/client.pem"), 0);
}

TEST_F(PkiTest, AClockThatIsWrongNowHarmsNothing) {
    // The last is before 1970.
    for (const int error : {12, 40, -70}) {
        EXPECT_THAT(lab::Pki(folder.path(), "192.0.2.7", in_years(error)).renewal_advice(),
                    HasSubstr("clock"));
        EXPECT_THAT(lab::Pki(folder.path(), "192.0.2.7", in_years(error)).written(), ElementsAre());
        expect_to_work_with_the_original();
    }
    const lab::Pki pki(folder.path(), "192.0.2.7");
    EXPECT_THAT(pki.written(), ElementsAre());
    EXPECT_EQ(pki.renewal_advice(), "");
}

TEST_F(PkiTest, TheRootsKeyIsNeededOnlyToRenewACa) {
    fs::remove(folder / "rsa2048/root.key");
    EXPECT_THAT(lab::Pki(folder.path(), std::nullopt).written(), ElementsAre());
    const auto open_late = [&] { return lab::Pki(folder.path(), std::nullopt, in_years(40)); };
    const auto gives_advice =
        testing::ThrowsMessage<BadInput>(AllOf(HasSubstr("clock"), HasSubstr("root.key")));
    EXPECT_THAT(open_late, gives_advice);
    fs::copy(folder / "rsa2048/client.key", folder / "rsa2048/root.key");
    EXPECT_THAT(open_late, gives_advice);
    EXPECT_EQ(slurp(folder / "rsa2048/root.pem"),
              slurp(shared_pki().certificate_file("rsa2048", "root")));
}

TEST_F(PkiTest, ChainsReadAlikeInEveryFormThatPeopleHave) {
    const std::string pem = slurp(folder / "rsa2048/server.pem");
    const std::string der = lab::to_der(lab::read_chain(folder / "rsa2048/server.pem"));
    std::string windows = "\xef\xbb\xbf";
    for (const char character : pem)
        windows += character == '\n' ? "\r\n" : std::string(1, character);
    for (const std::string& form :
         {windows, der, der + "\r\n", "depth=1 CN = x\n\n" + pem + "---\nServer certificate\n",
          slurp(folder / "rsa2048/server.key") + pem}) {
        write_file(folder / "form", form);
        EXPECT_EQ(lab::to_der(lab::read_chain(folder / "form")), der);
    }
}

TEST_F(PkiTest, DerThatIsCutShortIsRefused) {
    const std::string der = lab::to_der(lab::read_chain(folder / "rsa2048/server.pem"));
    write_file(folder / "cut", der.substr(0, der.size() - 40));
    EXPECT_THAT([&] { lab::read_chain(folder / "cut"); },
                testing::ThrowsMessage<BadInput>(testing::HasSubstr("certificate 2 of")));
}

TEST_F(PkiTest, AKeyIsReadAsItIsPastedFromYaml) {
    std::string indented = "  ";
    for (const char character : slurp(folder / "p256/server.key"))
        indented += character == '\n' ? "\r\n  " : std::string(1, character);
    write_file(folder / "pasted", indented);
    EXPECT_EQ(EVP_PKEY_eq(lab::read_key(folder / "pasted").get(),
                          lab::read_key(folder / "p256/server.key").get()),
              1);
}

TEST(Addresses, TheLabLeavesLoopbackOnlyForABoard) {
    // 172.17.0.1/16 and 192.168.1.5/24.
    const std::vector<os::LocalAddress> own{{0xac110001, 0xffff0000}, {0xc0a80105, 0xffffff00}};
    const auto choose = [&](const lab::DeviceSituation& device, const char* asked) {
        const lab::Addresses addresses = lab::choose_addresses(device, asked, own);
        return addresses.listen + " " + addresses.told;
    };
    EXPECT_EQ(choose({"127.0.0.1", Evidence::host}, ""), "127.0.0.1 127.0.0.1");
    EXPECT_EQ(choose({"10.0.2.15", Evidence::emulated}, ""), "127.0.0.1 10.0.2.2");
    EXPECT_EQ(choose({"10.0.3.15", Evidence::emulated}, "10.0.3.2"), "127.0.0.1 10.0.3.2");
    EXPECT_EQ(choose({"192.168.1.77", Evidence::silicon}, ""), "192.168.1.5 192.168.1.5");
    EXPECT_EQ(choose({"127.0.0.1", Evidence::host}, "192.168.1.5"), "192.168.1.5 192.168.1.5");
    EXPECT_EQ(choose({"192.168.9.2", Evidence::silicon}, "192.0.2.1"), "0.0.0.0 192.0.2.1");
    EXPECT_THROW(lab::choose_addresses({"192.168.1.77", Evidence::silicon}, "", {}), BadInput);
}

}  // namespace
}  // namespace espbench::test
