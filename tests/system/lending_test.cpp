// Which of the user's secrets reach the device.
#include "runner/preparation.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

// Keeps what is sent to the device.
class RecordingChannel final : public link::Channel {
public:
    explicit RecordingChannel(std::string& sent) : sent_(sent) {}

    std::string read(std::chrono::milliseconds timeout) override { return real_->read(timeout); }
    void write(std::string_view bytes) override {
        sent_ += bytes;
        real_->write(bytes);
    }

private:
    std::string& sent_;
    std::unique_ptr<link::Channel> real_ = link::start_host_device();
};

TEST(Lending, ASecretTravelsOnlyForACaseThatNeedsItAndIsTakenBack) {
    state_home();
    const TemporaryFolder folder;
    write_file(
        folder / "network.conf",
        "ssid=home\nwifi-password=hunter2 hunter2\nradius=127.0.0.1:1812\nradius-secret=secret\n"
        "radius-name=a.test\neap-user=me\neap-password=hunter3\nradius-ca=" +
            shared_pki().certificate_file("p256", "root").string());
    const auto sent_for = [&](Needs needs) {
        std::string sent;
        runner::NetworkOptions options;
        options.file = folder / "network.conf";
        options.pki = shared_pki().folder();
        runner::Preparation preparation(options);
        {
            link::Device device(std::make_unique<RecordingChannel>(sent));
            preparation.prepare(device, needs);
        }
        return sent;
    };
    EXPECT_THAT(sent_for(Needs::nothing), Not(HasSubstr("password")));
    EXPECT_THAT(sent_for(Needs::lab), AllOf(testing::ContainsRegex("use wifi-password.*bye"),
                                            Not(HasSubstr("eap-password"))));
    EXPECT_THAT(sent_for(Needs::radio), HasSubstr("use wifi-password"));
    EXPECT_THAT(sent_for(Needs::lab | Needs::radius), HasSubstr("use eap-password"));
}

}  // namespace
}  // namespace espbench::test
