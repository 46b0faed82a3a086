// An image whose cases keep a secret, give it away in a known way, or cannot be judged.
#include "crypto/secrets.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/own_cases.hpp"
#include "core/pattern.hpp"
#include "core/port.hpp"

// As mbedtls_tuning compiles them.
extern "C" {
int crypto_scalarmult_curve25519(unsigned char* product, const unsigned char* scalar,
                                 const unsigned char* point);
int crypto_scalarmult_curve25519_base(unsigned char* product, const unsigned char* scalar);
}

namespace espbench {
namespace {

constexpr auto kTag = make_pattern<16>(Pattern::key);
constexpr auto kOtherTag = make_pattern<16>(Pattern::nonce);
constexpr auto kTable = make_pattern<256>(Pattern::message);

volatile std::uint32_t sink = 0;

[[gnu::noinline]] bool stops_early(Bytes left, Bytes right) {
    for (std::size_t i = 0; i < left.size(); ++i) {
        if (left[i] != right[i]) return false;
    }
    return true;
}

[[gnu::noinline]] void add_up(Bytes secret) {
    for (const std::uint8_t byte : secret) sink = sink + byte;
}

[[gnu::noinline]] void look_up(Bytes secret) {
    sink = kTable[secret[5]];
}

[[gnu::noinline]] void divide(Bytes secret) {
    sink = secret[5] / (sink | 3U);
}

// Far beyond the first stretch of a trace.
[[gnu::noinline]] void look_up_late(Bytes secret) {
    for (int turn = 0; turn < 1000; ++turn) add_up(secret);
    look_up(secret);
    sink = 0;
}

[[gnu::noinline]] void branch_on(Bytes secret, std::uint8_t rare) {
    add_up(secret);
    if (secret[5] == rare) sink = 0;
}

[[gnu::noinline]] void refuse_above(unsigned value, unsigned most) {
    if (value > most) sink = 0;
}

Status measure_call(Bench& bench, FunctionRef<void()> call) {
    return bench.measure({.operation = [&]() -> Status {
        call();
        return {};
    }});
}

void add_case(Catalog& catalog, const char* name, CaseBody body) {
    catalog.add(CaseId("secret.", name), Effort::light, body);
}

void add_use(Catalog& catalog, const char* name, void (*use)(Bytes)) {
    add_case(catalog, name, [&](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag);
        return measure_call(bench, [&] { use(tag); });
    });
}

void add_kept(Catalog& catalog) {
    add_case(catalog, "kept.comparison", [](Bench& bench) {
        const auto matches = [](Bytes tag) { return crypto::same_secret(tag, kTag); };
        return measure_function(bench, matches, bench.secret("tag", kTag), true);
    });
    add_use(catalog, "kept.idle-branch", [](Bytes tag) {
        for (std::size_t i = 0; i < 1000; ++i) refuse_above(tag[i % tag.size()], 256);
    });
    add_case(catalog, "kept.public-part", [](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag, Bytes(kTag).subspan(6));
        return measure_call(bench, [&] {
            look_up(tag);
            add_up(tag);
        });
    });
    add_case(catalog, "kept.busy", [](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag);
        return bench.measure({.operation = [&]() -> Status {
            bench.probe().phase("drawing");
            const Buffer noise = EB_TRY(Buffer::zeroed(8));
            EB_TRY(port::entropy(noise));
            bench.probe().phase("adding");
            look_up(noise);
            add_up(tag);
            return {};
        }});
    });
}

Status measure_x25519(Bench& bench) {
    static constexpr auto kKey = make_pattern<32>(Pattern::key);
    static constexpr auto kPeer = make_pattern<32>(Pattern::nonce);
    const Bytes key = bench.secret("key", kKey);
    std::array<std::uint8_t, 32> product{};
    return bench.measure({.operation = [&] {
        return require(
            crypto_scalarmult_curve25519_base(product.data(), key.data()) == 0 &&
                crypto_scalarmult_curve25519(product.data(), key.data(), kPeer.data()) == 0,
            "multiplying", "refused");
    }});
}

void add_leaks(Catalog& catalog) {
    add_case(catalog, "leak.comparison", [](Bench& bench) {
        const auto matches = [](Bytes tag) { return stops_early(tag, kTag); };
        return measure_function(bench, matches, bench.secret("tag", kTag), true);
    });
    add_case(catalog, "leak.refusal", [](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag);
        return bench.measure(
            {.operation = [&] { return require(stops_early(tag, kTag), "verifying", "wrong"); }});
    });
    add_use(catalog, "leak.table", look_up_late);
    add_use(catalog, "leak.division", divide);
    add_use(catalog, "leak.zero", [](Bytes tag) { branch_on(tag, 0); });
    add_case(catalog, "leak.second-call", [](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag);
        bool is_warm = false;
        return measure_call(bench,
                            [&] { std::exchange(is_warm, true) ? look_up(tag) : add_up(tag); });
    });
    add_case(catalog, "leak.second-secret", [](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag);
        const Bytes index = bench.secret("index", kOtherTag);
        return measure_call(bench, [&] {
            add_up(tag);
            look_up(index);
        });
    });
    add_use(catalog, "leak.padding", [](Bytes tag) {
        std::array<std::uint8_t, 256> padding{};
        sink = port::entropy(MutableBytes(padding).first(tag[5])) ? 1 : 0;
    });
    add_case(catalog, "leak.randomness", [](Bench& bench) {
        bench.secret_randomness();
        return bench.measure({.operation = []() -> Status {
            std::array<std::uint8_t, 8> key{};
            EB_TRY(port::entropy(key));
            look_up(key);
            return {};
        }});
    });
}

void add_doubts(Catalog& catalog) {
    add_use(catalog, "doubt.ignored", [](Bytes /*tag*/) { look_up(kTag); });
    add_use(catalog, "doubt.copied", [](Bytes tag) {
        for (const std::uint8_t byte : tag) sink = byte;
    });
    add_use(catalog, "doubt.never-equal",
            [](Bytes tag) { sink = static_cast<std::uint32_t>(stops_early(tag, kOtherTag)); });
    add_use(catalog, "doubt.always-equal",
            [](Bytes tag) { sink = static_cast<std::uint32_t>(stops_early(tag, tag)); });
    add_use(catalog, "doubt.clock", [](Bytes tag) {
        add_up(tag);
        sink = sink + static_cast<std::uint32_t>(port::start_timer().ticks);
    });
    add_use(catalog, "doubt.crash", [](Bytes tag) {
        if (!crypto::same_secret(tag, kTag)) asm volatile("lw zero, 4(zero)");
    });
    add_use(catalog, "doubt.rare-branch", [](Bytes tag) { branch_on(tag, 0x42); });
    add_use(catalog, "doubt.wrong-tag", [](Bytes tag) {
        add_up(tag);
        sink = stops_early(tag, kOtherTag) ? 1 : 0;
    });
    add_case(catalog, "doubt.refusal", [](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag);
        return bench.measure({.operation = [&] {
            return require(crypto::same_secret(tag, kTag), "verifying", "wrong");
        }});
    });
    add_case(catalog, "doubt.heap", [](Bench& bench) -> Status {
        const Bytes tag = bench.secret("tag", kTag);
        const Buffer padding = EB_TRY(Buffer::zeroed(tag[5]));
        const Buffer copy = EB_TRY(Buffer::copy_of(tag));
        return measure_call(bench, [&] { add_up(copy); });
    });
    add_case(catalog, "doubt.late", [](Bench& bench) {
        return measure_call(bench, [&] { look_up(bench.secret("tag", kTag)); });
    });
    add_case(catalog, "doubt.outside", [](Bench& bench) {
        const Bytes tag = bench.secret("tag", kTag, kOtherTag);
        return measure_call(bench, [&] { look_up(tag); });
    });
    add_case(catalog, "doubt.many", [](Bench& bench) {
        Bytes tag;
        for (int count = 0; count < 17; ++count) tag = bench.secret("tag", kTag);
        return measure_call(bench, [&] { look_up(tag); });
    });
}

}  // namespace

void declare_cases(Catalog& catalog) {
    add_kept(catalog);
    add_leaks(catalog);
    add_doubts(catalog);
    add_case(catalog, "wrong-answer", [](Bench& bench) {
        const auto matches = [](Bytes tag) { return crypto::same_secret(tag, kOtherTag); };
        return measure_function(bench, matches, bench.secret("tag", kTag), true);
    });
    add_case(catalog, "x25519", [](Bench& bench) { return measure_x25519(bench); });
    add_case(catalog, "none", [](Bench& bench) { return measure_call(bench, [] {}); });
}

}  // namespace espbench
