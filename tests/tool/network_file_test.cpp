#include "lab/network_file.hpp"

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "support/servers.hpp"
#include "support/utf16.hpp"

namespace espbench::test {
namespace {

std::string complaint_about(const std::string& text) {
    try {
        lab::parse_network_file(text, "network.conf");
        return "";
    } catch (const BadInput& error) {
        return error.what();
    }
}

TEST(NetworkFile, TakesValuesAsTheyStand) {
    EXPECT_EQ(lab::parse_network_file(
                  "\xef\xbb\xbf# Home\r\n\r\nssid= Café \"#1\" \r\nwifi-password=a=b 'c'\\d", ""),
              (lab::Settings{{"ssid", " Café \"#1\" "}, {"wifi-password", "a=b 'c'\\d"}}));
}

TEST(NetworkFile, ReadsAFileAsPeopleSaveIt) {
    for (const std::string& text : std::initializer_list<std::string>{
             "# Home\rssid=Café\rwifi-password= two words \rwifi-mode=psk\rtime-server=a.test\r",
             utf16(u"# Home\r\nssid=Café\r\nwifi-password= two words \r\nwifi-mode=psk\r\n"
                   u"time-server=a.test"),
             "  # Home\n \t\n  ssid=Café\nwifi-password= two words \nwifi-mode=psk \n"
             "time-server= a.test\t\n"}) {
        EXPECT_EQ(lab::parse_network_file(text, ""),
                  (lab::Settings{{"ssid", "Café"},
                                 {"wifi-password", " two words "},
                                 {"wifi-mode", "psk"},
                                 {"time-server", "a.test"}}));
    }
    EXPECT_THAT(complaint_about(utf16(u"# Home\nssid=a").substr(2)),
                HasSubstr("Save the file as UTF-8"));
}

TEST(NetworkFile, ASpaceAfterAFilesNameCountsOnlyIfAFileHasIt) {
    const TemporaryFolder folder;
    const auto authority = [&] {
        return lab::parse_network_file("radius-name=a\nradius-ca=ca.pem \n",
                                       folder / "network.conf")
            .at("ca-radius");
    };
    write_file(folder / "ca.pem", lab::to_pem(shared_pki().root("p256")));
    EXPECT_EQ(authority(), lab::to_der(shared_pki().root("p256")));
    write_file(folder / "ca.pem ", lab::to_pem(shared_pki().root("rsa2048")));
    EXPECT_EQ(authority(), lab::to_der(shared_pki().root("rsa2048")));
}

TEST(NetworkFile, WarnsOfWhatMayNotBeMeantAsPartOfAValue) {
    for (const auto& [value, part] : {std::pair<std::string, const char*>{"hunter2 ", "space at"},
                                      {"hunter2 # mine", "'#'"},
                                      {"\"hunter2\"", "quotes"},
                                      {"hunter2\xc2\xa0", "no-break"}}) {
        std::vector<std::string> warnings;
        const lab::Settings settings = lab::parse_network_file(
            "ssid=it's #1\neap-user=a#b c\neap-password=" + value, "", &warnings);
        EXPECT_EQ(settings.at("eap-password"), value);
        EXPECT_THAT(warnings,
                    ElementsAre(HasSubstr("line 1"), AllOf(HasSubstr("line 3"), HasSubstr(part),
                                                           Not(HasSubstr("hunter2")))));
    }
}

TEST(NetworkFile, NamesTheMistakeAndNeverTheValue) {
    for (const auto& [text, advice] : std::initializer_list<std::pair<std::string, std::string>>{
             {"\nhunter2", "line 2: expected NAME=VALUE"},
             {"hunter2=", "for one of radius-ca"},
             {"ssid = hunter2", "no space around"},
             {"wifi-password=hunter2", "8 to 63 bytes"},
             {"eap-password=hunter2\t", "control character"},
             {"wifi-mode=hunter2", "psk, sae"},
             {"lab-secret=hunter2\\", "backslash"},
             {"radius=hunter2", "HOST:PORT"},
             {"ssid=a\nssid=hunter2", "ssid is set twice"},
             {"radius=a:1\nradius-secret=hunter2", "needs radius-ca too"},
             {"radius-ca=absent.pem\nradius-name=a", "absent.pem"}}) {
        EXPECT_THAT(complaint_about(text), AllOf(HasSubstr(advice), Not(HasSubstr("hunter2"))));
    }
}

RC_GTEST_PROP(NetworkFile, KeepsAnyValueWholeOrRefusesIt, (const std::string& value)) {
    RC_PRE(value.find_first_of("\r\n") == std::string::npos);
    const std::string text = "eap-password=" + value;
    const bool is_text = printable(value) == value;
    if (complaint_about(text).empty()) {
        RC_ASSERT(lab::parse_network_file(text, "").at("eap-password") == value);
    } else {
        RC_ASSERT(!is_text || value.size() > 128);
    }
}

}  // namespace
}  // namespace espbench::test
