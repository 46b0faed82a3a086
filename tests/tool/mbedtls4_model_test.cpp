// ESP-IDF 6 as the model derives it from the work of Mbed TLS 3.6. The right values are those of
// real version 4 work, recorded as docs/estimate.md says, and priced for a C3.
#include "model/counts.hpp"
#include "model/estimates.hpp"
#include "model/rows.hpp"
#include "support/expect.hpp"

namespace espbench::test {
namespace {

constexpr sdk::Version kWithVersion3{5, 5, 5};
constexpr sdk::Version kWithVersion4{6, 0, 2};

sdk::Setup at_os(const char* chip, sdk::Version idf) {
    sdk::Setup setup = sdk::Project::open(chip, {.idf = idf, .profile = ""}).setup();
    setup.optimization = "-Os";
    return setup;
}

const model::Counted& counts_at_os() {
    static const model::Counted counts = model::shipped_counts("-Os", false);
    return counts;
}

const results::RecordedRow& count_of(const char* id) {
    const results::RecordedRow* found = counts_at_os().find(id);
    if (found == nullptr) throw std::logic_error(id);
    return *found;
}

double computing_ms(const char* id, const sdk::Setup& setup) {
    std::vector<results::Work> work = count_of(id).work;
    std::erase_if(work, [](const results::Work& part) { return part.phase == "waiting"; });
    const model::Pricing pricing(setup);
    return pricing.time_of(pricing.terms_of(work)) / 1e6;
}

struct HeapInBytes {
    double peak;
    double kept;
};

HeapInBytes heap_in_bytes(const char* id, const sdk::Setup& setup) {
    results::Row row = count_of(id).row;
    model::estimate_memory(count_of(id).work, model::Pricing(setup), row);
    return {static_cast<double>(row.heap_peak.value_or(0)),
            static_cast<double>(row.heap_kept.value_or(0))};
}

struct OfVersion4 {
    const char* id;
    double ms;
    HeapInBytes heap;
};

constexpr auto kOfVersion4 = std::to_array<OfVersion4>({
    {"crypto.ecdsa.p256.verify", 408.7, {3369, 0}},
    {"crypto.ecdsa.p384.verify", 780.9, {4793, 0}},
    {"crypto.ecdh.x25519.agree", 193.9, {1356, 0}},
    {"crypto.rsa.2048.verify", 21.3, {3802, 0}},
    {"crypto.rsa.2048.verify-cold", 21.28, {3802, 0}},
    {"crypto.rsa.2048.sign", 748.8, {7808, 0}},
    {"crypto.rsa.2048.decrypt", 747.9, {7296, 0}},
    {"crypto.rsa.4096.sign-cold", 12'070, {15'360, 0}},
    {"tls.record.aes128-gcm.send/1024", 1.404, {280, 0}},
    {"tls.handshake.tls12.rsa2048.full", 439.1, {35'257, 29'415}},
    {"tls.handshake.tls12.p256.mutual", 1822, {35'563, 30'666}},
    {"tls.handshake.tls12.rsa2048.resumed", 8.298, {30'562, 27'626}},
    {"tls.handshake.tls13.rsa2048.mutual", 1205, {43'009, 35'713}},
    {"tls.handshake.tls13.p256.full", 1609, {33'802, 30'613}},
    {"tls.handshake.tls13.p256.resumed", 378.7, {30'509, 29'449}},
    {"tls.handshake.tls13.rsa2048.resumed-psk-only", 11.02, {30'562, 30'250}},
});

TEST(PricesOfMbedTls4, GiveTheTimeOfItsRealWork) {
    const sdk::Setup c3 = at_os("esp32c3", kWithVersion4);
    for (const auto& [id, ms, heap] : kOfVersion4)
        EXPECT_NEAR(computing_ms(id, c3) / ms, 1, 0.08) << id;
}

TEST(PricesOfMbedTls4, GiveTheHeapOfItsRealWork) {
    const sdk::Setup c3 = at_os("esp32c3", kWithVersion4);
    for (const auto& [id, ms, heap] : kOfVersion4) {
        const auto [peak, kept] = heap_in_bytes(id, c3);
        EXPECT_NEAR(peak, heap.peak, 250 + 0.01 * heap.peak) << id;
        EXPECT_NEAR(kept, heap.kept, 100 + 0.02 * heap.kept) << id;
    }
}

// In software, version 4's peak lies 370 bytes above 3.6's in the stock build, and 2,350 at ESP-IDF
// 6's defaults.
TEST(PricesOfMbedTls4, ItGainsLessHeapFromLeavingTls13Out) {
    constexpr const char* kId = "tls.handshake.tls12.rsa2048.full";
    sdk::Setup c3 = at_os("esp32c3", kWithVersion4);
    c3.units.clear();
    const double before = heap_in_bytes(kId, at_os("esp32c3", kWithVersion3)).peak;
    EXPECT_NEAR(heap_in_bytes(kId, c3).peak - before, 370, 100);
    c3.has_tls13 = false;
    EXPECT_NEAR(heap_in_bytes(kId, c3).peak - before, 2350, 400);
}

// At these levels the compiler inlines a carry.
TEST(PricesOfMbedTls4, FollowTheOptimisationLevel) {
    for (const auto& [level, ms] : {std::pair{"-Og", 361.1}, {"-O2", 284.6}}) {
        const model::Counted counts = model::shipped_counts(level, false);
        const results::RecordedRow* verifying = counts.find("crypto.ecdsa.p256.verify");
        ASSERT_NE(verifying, nullptr);
        sdk::Setup c3 = at_os("esp32c3", kWithVersion4);
        c3.optimization = level;
        const model::Pricing pricing(c3);
        EXPECT_NEAR(pricing.time_of(pricing.terms_of(verifying->work)) / 1e6 / ms, 1, 0.04)
            << level;
    }
}

TEST(PricesOfMbedTls4, AddNothingToWhatTheEccUnitTakes) {
    constexpr const char* kId = "crypto.ecdh.p256.agree";
    EXPECT_EQ(computing_ms(kId, at_os("esp32c6", kWithVersion4)),
              computing_ms(kId, at_os("esp32c6", kWithVersion3)));
}

TEST(PricesOfMbedTls4, AreNotAddedToItsOwnWork) {
    const auto row_for = [](const char* library, sdk::Version idf) {
        results::Run counted = counts_at_os().run;
        counted.libraries = {{"mbedtls", library}};
        const sdk::Project c3 = sdk::Project::open("esp32c3", {.idf = idf, .profile = ""});
        return model::estimate_recording(c3, counted, {{count_of("tls.handshake.tls13.p256.full")}})
            .rows.at(0);
    };
    const results::Row plain = row_for("3.6.6", kWithVersion3);
    const results::Row own = row_for("4.1.0", kWithVersion4);
    EXPECT_EQ(std::tie(own.median, own.heap_peak, own.heap_kept),
              std::tie(plain.median, plain.heap_peak, plain.heap_kept));
    const results::Row derived = row_for("3.6.6", kWithVersion4);
    EXPECT_GT(derived.median, plain.median);
    EXPECT_LT(derived.heap_kept, plain.heap_kept);
}

}  // namespace
}  // namespace espbench::test
