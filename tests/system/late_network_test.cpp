// The tool, with a device whose access point is missing when the run begins.
#include "support/rows.hpp"
#include "support/servers.hpp"

namespace espbench::test {
namespace {

TEST(LateNetwork, TheLabStartsOnceTheDeviceHasJoined) {
    const Measured measured = measure({"tls.handshake.tls12.p256", "--program", built("latecomer"),
                                       "--pki", shared_pki().folder()});
    ASSERT_EQ(measured.file.rows.size(), 4U);
    EXPECT_THAT(measured.file.rows[0].reason, HasSubstr("no access point"));
    for (const results::Row& row : std::span(measured.file.rows).subspan(1))
        EXPECT_EQ(row.status, Outcome::ok) << row.reason;
    EXPECT_GT(figure(measured.file.run.link, "round_trip_ns"), 0);
    EXPECT_EQ(measured.file.run.heap_free, 200'000U);
    EXPECT_EQ(measured.file.run.heap_free_connected, 150'000U);
}

}  // namespace
}  // namespace espbench::test
