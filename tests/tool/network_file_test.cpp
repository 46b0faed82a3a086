#include "lab/network_file.hpp"

#include "support/errors.hpp"
#include "support/property.hpp"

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
