// The link and ota cases through the tool.
#include "support/files.hpp"
#include "support/rows.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

TEST(LinksRun, TheFilterGivesBothSectionsAndAPcIgnoresABoardsWiring) {
    const TemporaryFolder folder;
    write_file(folder / "network",
               "ethernet=w5500 sck=6 mosi=7 miso=2 cs=10\nethernet-mhz=20,40\n");
    const Measured run =
        measure({"links", "--pki", shared_pki().folder(), "--network", folder / "network"});
    ASSERT_EQ(run.status, 0) << run.out;
    std::vector<std::string> ids;
    for (const results::Row& row : run.file.rows) {
        ids.push_back(row.id);
        EXPECT_EQ(row.status, Outcome::ok) << row.id;
        EXPECT_EQ(condition(row, "interface"), "");
    }
    EXPECT_THAT(ids, ElementsAre("link.round-trip", "link.tcp.send/16384", "link.tcp.receive/16384",
                                 "link.udp.send/64", "link.udp.send/1024", "link.chunked.send/256",
                                 "link.chunked.send/1440", "link.relay/16384", "ota.http/262144",
                                 "ota.https/262144"));
    const results::Row& update = run.row("ota.https/262144");
    EXPECT_EQ(update.traits,
              (results::Traits{Role::update, "http", "tls", "", "", "", "download", "", 262144}));
    EXPECT_THAT(condition(update, "medium"), testing::AnyOf("temporary-file", "memory"));
}

TEST(LinksRun, ASustainedStreamRunsOnceInEachDirectionWhenItIsNamed) {
    const Measured run = measure({"link.sustained", "--pki", shared_pki().folder()});
    ASSERT_EQ(run.status, 0) << run.out;
    ASSERT_EQ(run.file.rows.size(), 2U);
    for (const results::Row& row : run.file.rows) {
        EXPECT_EQ(row.bytes, 200'000'000U);
        EXPECT_EQ(row.n, 1U);
        EXPECT_GT(figure(row.counters, "slowest_bytes_per_s"), 0);
    }
}

TEST(LinksRun, AWrongWiringInTheNetworkFileIsBadInput) {
    const TemporaryFolder folder;
    write_file(folder / "network", "ethernet=w5500,sck=6,mosi=6,miso=2,cs=10\n");
    const Finished refused = run(espbench({"run", "links", "--network", folder / "network"}));
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("it names a GPIO twice"));
}

}  // namespace
}  // namespace espbench::test
