// The tool's own core, held to QEMU's counts and answers, and to work whose events are known.
#include "link/device.hpp"
#include "model/rows.hpp"
#include "runner/recording.hpp"
#include "sdk/rv32_image.hpp"
#include "support/rows.hpp"

namespace espbench::test {
namespace {

using results::Event;
using results::Kind;

const std::string kProbeImage = in_project("build-rv32/bin/probes.elf");

struct BothCores {
    explicit BothCores(const std::filesystem::path& image)
        : qemu(link::start_rv32_device(image), preparation),
          ours(runner::load_image(image), preparation) {
        state_home();
    }

    runner::Preparation preparation{runner::Settings{}};
    runner::Session qemu;
    runner::RecordingSession ours;
};

results::RecordedRow recorded_on(const std::filesystem::path& image, const std::string& id) {
    runner::Preparation preparation{runner::Settings{}};
    return runner::RecordingSession(runner::load_image(image), preparation).record(id);
}

results::Work work_of_kind(const results::RecordedRow& recorded, Kind kind) {
    results::Work sum;
    for (const results::Work& work : recorded.work) {
        if (work.job.kind != kind) continue;
        sum.job = work.job;
        sum.calls += work.calls;
        sum.units += work.units;
    }
    return sum;
}

// A row is ok only if its answer was right.
TEST(Core, HasQemusCountsAnswersAndMemory) {
    const sdk::Setup software = sdk::Project::open("esp32c3", {.accelerators = "off"}).setup();
    for (const char* profile : {"stock", "tuned"}) {
        BothCores cores(sdk::Rv32Image::of_profile(profile).file());
        for (const std::string id :
             {"crypto.hash.sha512/1024", "crypto.aead.aes128-gcm.open/1024",
              "crypto.mac.poly1305/64", "crypto.rsa.2048.verify-cold", "crypto.ecdsa.p256.sign",
              "crypto.x509.p256.parse", "snmp.message.sha1.des"}) {
            SCOPED_TRACE(id + ' ' + profile);
            const results::Row theirs = cores.qemu.measure(id, 1);
            auto [row, work, first] = cores.ours.record(id);
            ASSERT_EQ(row.status, Outcome::ok) << row.reason;
            EXPECT_EQ(std::tie(row.first, row.median), std::tie(theirs.first, theirs.median));
            // QEMU's meter sees a third call, whose random numbers differ.
            model::estimate_memory(work, model::Pricing(software), row);
            const auto near = [](auto ours, auto qemus, double margin) {
                EXPECT_NEAR(static_cast<double>(ours.value_or(0)),
                            static_cast<double>(qemus.value_or(0)), margin);
            };
            near(row.heap_peak, theirs.heap_peak, id.ends_with("sign") ? 64 : 0);
            near(row.heap_largest, theirs.heap_largest, 0);
            near(row.stack, theirs.stack, 128);
        }
    }
}

TEST(Core, ComputesAndTrapsAsQemuDoes) {
    BothCores cores(kProbeImage);
    const results::Row edges = cores.ours.record("probe.edges").row;
    EXPECT_NE(condition(edges, "digest"), "");
    EXPECT_EQ(edges.conditions, cores.qemu.measure("probe.edges", 1).conditions);
    for (const char* id :
         {"probe.null", "probe.overflow", "probe.wild", "probe.illegal", "probe.overdue"}) {
        const std::string reason = cores.ours.record(id).row.reason;
        EXPECT_THAT(reason, HasSubstr("Guest trap")) << id;
        EXPECT_EQ(reason, cores.qemu.measure(id, 1).reason) << id;
    }
    EXPECT_EQ(cores.ours.record("probe.last").row.status, Outcome::ok);
}

// Less an empty operation's, which are the harness's own.
TEST(Core, CountsEachKindOfEvent) {
    results::Counts counts = total_of(recorded_on(kProbeImage, "probe.events").work);
    counts.add(total_of(recorded_on(kProbeImage, "probe.nothing").work), -1);
    for (const auto& [event, each_turn] :
         std::initializer_list<std::pair<Event, double>>{{Event::instructions, 11},
                                                         {Event::load_stalls, 1},
                                                         {Event::multiplies, 1},
                                                         {Event::high_multiplies, 2},
                                                         {Event::divisions, 1},
                                                         {Event::quotient_bits, 8},
                                                         {Event::taken_branches, 2},
                                                         {Event::static_mispredictions, 1},
                                                         {Event::dynamic_mispredictions, 0},
                                                         {Event::jumps, 1}})
        EXPECT_NEAR(counts[event], 1000 * each_turn, 8) << static_cast<int>(event);
}

TEST(Core, CodeOf24KibMissesOnlyTheSmallerCaches) {
    constexpr double kLines = 24 * 1024 / 32.0;
    const results::RecordedRow wide = recorded_on(kProbeImage, "probe.wide");
    const results::Counts warm = total_of(wide.work);
    for (const Event small : {Event::misses_8k_8k, Event::misses_16k, Event::misses_16k_32k})
        EXPECT_NEAR(warm[small], kLines, 20);
    for (const Event large : {Event::misses_32k, Event::misses_128k}) {
        EXPECT_LT(warm[large], 20);
        EXPECT_NEAR(total_of(wide.first)[large], kLines, 20);
    }
}

TEST(Core, MissesOfConstantsAreNotThoseOfCode) {
    const results::RecordedRow aes = recorded_on(sdk::Rv32Image::of_profile("stock").file(),
                                                 "crypto.cipher.aes128-cbc.encrypt/1024");
    results::Counts code;
    for (const results::Work& work : aes.first) {
        for (const results::FunctionWork& function : work.functions) code.add(function.code_misses);
    }
    // Its four tables have 1 KiB each.
    EXPECT_NEAR(total_of(aes.first)[Event::misses_128k] - code[Event::misses_128k], 4 * 1024 / 32.0,
                12);
}

// A compiler that inlined one of these calls would hide it from the core.
TEST(Core, SeesTheCallsThatAnAcceleratorTakesAtEachLevel) {
    for (const char* profile : {"stock", "tuned"}) {
        SCOPED_TRACE(profile);
        const auto image = sdk::Rv32Image::of_profile(profile).file();
        const auto seen = [&](const char* id, Kind kind) {
            return work_of_kind(recorded_on(image, id), kind);
        };
        EXPECT_EQ(seen("crypto.hash.sha256/1024", Kind::sha256).units, 1024 / 64 + 1);
        EXPECT_EQ(seen("crypto.hash.sha224/16", Kind::sha224).units, 1);
        EXPECT_EQ(seen("crypto.hash.sha384/1024", Kind::sha512).units, 1024 / 128 + 1);
        const results::Work cbc = seen("crypto.cipher.aes256-cbc.encrypt/1024", Kind::aes);
        EXPECT_EQ(std::tie(cbc.calls, cbc.units, cbc.job.sizes[0]), std::tuple(1, 64, 256));
        EXPECT_EQ(seen("crypto.aead.aes128-gcm.seal/1024", Kind::gcm).calls, 1);
        EXPECT_EQ(seen("crypto.aead.aes128-gcm.seal/1024", Kind::gcm_aes).units, 64 + 1);
        EXPECT_THAT(seen("crypto.bignum.mul.1024", Kind::product).job.sizes,
                    ElementsAre(32, 32, 0));
        // 65537 has 17 bits, and two are set.
        const bool is_tuned = std::string_view(profile) == "tuned";
        const Kind power = is_tuned ? Kind::tuned_power : Kind::public_power;
        EXPECT_EQ(seen("crypto.rsa.2048.verify", power).units, 17 + 2);
        const results::RecordedRow verify = recorded_on(image, "crypto.ecdsa.p256.verify");
        EXPECT_EQ(work_of_kind(verify, Kind::verification).calls, 1);
        EXPECT_EQ(work_of_kind(verify, Kind::point).calls, is_tuned ? 0 : 2);
        EXPECT_EQ(seen("crypto.ecdh.p256.agree", Kind::point).calls, 1);
    }
}

// By its prime, since each version of Mbed TLS has other numbers.
TEST(Core, KnowsEachCurveByTheNumberThatItHasInVersion3) {
    const auto image = sdk::Rv32Image::of_profile("stock").file();
    for (const auto& [id, curve] : {std::pair{"crypto.ecdh.p256.keygen", 3},
                                    {"crypto.ecdh.p384.keygen", 4},
                                    {"crypto.ecdh.p521.keygen", 5},
                                    {"crypto.ecdh.brainpool256.keygen", 6},
                                    {"crypto.ecdh.x25519.keygen", 9},
                                    {"crypto.ecdsa.secp256k1.sign", 12}})
        EXPECT_EQ(work_of_kind(recorded_on(image, id), Kind::point).job.curve, curve) << id;
}

}  // namespace
}  // namespace espbench::test
