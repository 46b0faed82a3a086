// The files in which the lab's FreeRADIUS keeps TLS sessions.
#include "lab/radius_sessions.hpp"

#include <iterator>

#include "lab/radius.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t count_files_in(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

TEST(RadiusSessions, OnlyTheNewestStayAndNoneOutlastsTheServer) {
    const TemporaryFolder folder;
    const TemporaryFolder drafts;
    {
        const lab::SessionFolder sessions(folder.path(), 3, 10ms);
        for (int age = 0; age < 10; ++age) {
            const std::string name = std::to_string(age);
            write_file(drafts / name, "a session");
            fs::last_write_time(drafts / name, fs::file_time_type::clock::now() - age * 1min);
            fs::rename(drafts / name, sessions.path() / name);
        }
        ASSERT_TRUE(eventually([&] { return count_files_in(sessions.path()) == 3; }, 10s));
        for (const char* name : {"0", "1", "2"}) EXPECT_TRUE(fs::exists(sessions.path() / name));
    }
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(RadiusSessions, ALabClearsWhatEndedLabsLeftAndSparesARunningOnes) {
    const fs::path state = state_home() / "espbench";
    for (const char* left : {"radius-1/sessions", "radius-2/sessions-0123abcd"}) {
        fs::create_directories(state / left);
        write_file(state / left / "old.asn1", "a session");
    }
    const lab::SessionFolder running(state / "radius-2");
    write_file(running.path() / "live.asn1", "a session");

    fs::path own;
    {
        const lab::RadiusServer server(
            shared_pki(), {{"secret", "user", "password"}, "127.0.0.1", "127.0.0.1", free_port()});
        ASSERT_EQ(server.problem(), "");
        own = server.folder() / server.plan().sessions;
        EXPECT_TRUE(fs::is_directory(own));
    }
    EXPECT_FALSE(fs::exists(own));
    EXPECT_TRUE(fs::is_empty(state / "radius-1"));
    EXPECT_EQ(count_files_in(state / "radius-2"), 1);
    EXPECT_TRUE(fs::exists(running.path() / "live.asn1"));
}

}  // namespace
}  // namespace espbench::test
