// Questions that are built to meet each rare path, and seeded random ones.
#pragma once

#include <optional>
#include <random>

#include <fmt/core.h>

#include "tuning/reference.hpp"

namespace espbench::test::tuning {

struct HardCase {
    std::string name;
    Octets question;
    std::optional<bool> is_valid{};  // What it was built to be, so that a slip in building shows.
};

class HardCases {
public:
    static const std::vector<HardCase>& all() {
        static const std::vector<HardCase> cases = HardCases().cases_;
        return cases;
    }

private:
    HardCases() {
        for (const std::size_t size : {32U, 48U}) {
            const ReferenceCurve& curve = ReferenceCurve::of_size(size);
            add_random(curve);
            add_ranges(curve);
            add_large_x(curve);
            add_bad_keys(curve);
            add_digests(curve);
            add_collisions(curve);
            add_field(curve);
        }
        add_powers();
    }

    void add(const std::string& name, Octets asked, std::optional<bool> is_valid = {}) {
        cases_.push_back({fmt::format("{} ({}, case {})", name, asked[1], cases_.size()),
                          std::move(asked), is_valid});
    }

    Octets draw(std::size_t size) {
        Octets bytes(size);
        std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random_()); });
        return bytes;
    }
    Big draw_below(const Big& limit) { return Big(draw(64)) % (limit - 1) + 1; }

    // Rich in the words at which a carry goes wrong.
    Big draw_edgy(std::size_t size) {
        Big number;
        for (std::size_t i = 0; i < size / 4; ++i) {
            const std::array<unsigned, 8> words{
                0, 0, ~0U, ~0U, ~1U, 1, 1U << 31U, static_cast<unsigned>(random_())};
            number = (number << 32) + words[random_() % words.size()];
        }
        return number;
    }

    // The verifier comes to `point`, if it gets so far.
    void add_signed(const std::string& name, const ReferenceCurve& curve, const Coordinates& point,
                    const Big& r, const Big& s, const Octets& digest, bool is_valid) {
        add(name, curve.verification(curve.key_for(point, r, s, digest), r, s, digest), is_valid);
    }

    void add_random(const ReferenceCurve& curve) {
        for (int i = 0; i < 20; ++i) {
            const auto scalar = [&] {
                return i % 2 == 0 ? draw_below(curve.n) : draw_edgy(curve.size) % (curve.n - 1) + 1;
            };
            const Big of_base = scalar();
            const Big of_key = scalar();
            Octets asked = curve.with_scalars(of_base, of_key, curve.sum(draw_below(curve.n)));
            add("random", asked, true);
            asked[2 + random_() % (asked.size() - 2)] ^=
                static_cast<std::uint8_t>(1U << random_() % 8);
            add("one bit changed", asked, false);
        }
    }

    void add_ranges(const ReferenceCurve& curve) {
        const Big& n = curve.n;
        const Octets digest = draw(curve.size);
        const Coordinates point = curve.point_from(1);
        for (const Big& s :
             {Big(1), Big(2), n - 1, Big(1) << 32, Big(1) << 255, (Big(1) << 224) - 1})
            add_signed("s at an edge", curve, point, point.x, s, digest, true);
        add_signed("s plus n", curve, point, point.x, n + 1, digest, false);
        add_signed("r plus n", curve, point, point.x + n, 1, digest, false);
        const Coordinates key = curve.key_for(point, point.x, 1, digest);
        for (const Big& bad : {Big(0), n, curve.p, curve.beyond - 1}) {
            add("r out of range", curve.verification(key, bad, 1, digest), false);
            add("s out of range", curve.verification(key, point.x, bad, digest), false);
            add("both out of range", curve.verification(key, bad, bad, digest), false);
        }
    }

    void add_large_x(const ReferenceCurve& curve) {
        const Big& n = curve.n;
        const Octets digest = draw(curve.size);
        const Big s = draw_below(n);
        for (const Big& start : {n + 1, curve.p - 50}) {
            const Coordinates point = curve.point_from(start);
            add_signed("x above n", curve, point, point.x - n, s, digest, true);
            add_signed("x above n, as r", curve, point, point.x, s, digest, false);
        }
        const Coordinates high = curve.point_from(n - 50);
        add_signed("x just below n", curve, high, high.x, s, digest, true);
        const Coordinates low = curve.point_from(0);
        add_signed("r + n is x + p", curve, low, low.x + curve.p - n, s, digest, false);
        add_signed("r + n is x + R", curve, low, low.x + curve.beyond - n, s, digest, false);
    }

    // With a digest of 0 and s = r the sum is the key itself, so only the key's check refuses
    // these.
    void add_bad_keys(const ReferenceCurve& curve) {
        const Coordinates good = curve.point_from(1);
        const auto add_key = [&](const char* name, const Coordinates& key, bool is_valid) {
            add(name, curve.verification(key, good.x, good.x, Octets{0}), is_valid);
        };
        add_key("the key as the sum", good, true);
        add_key("off the curve", {good.x, good.y + 1}, false);
        add_key("y of 0", {good.x, 0}, false);
        add_key("y of p", {good.x, curve.p}, false);
        add_key("x plus p", {good.x + curve.p, good.y}, false);
        add_key("all ones", {curve.beyond - 1, curve.beyond - 1}, false);
        // These solve the curves' equations for a y so small that y + p fits.
        const Coordinates low =
            curve.size == 32
                ? Coordinates{Big::of_hex("d7325d7646cd60d80a92738ceb345f844cffaf35841022cab176f692"
                                          "de8de1d7"),
                              5}
                : Coordinates{Big::of_hex("2261b2bf605c22f2f3aef6338719b2c486388ad5240719a5"
                                          "257315969ef01ba27f0a104c89704773a81fdabee6ab5c78"),
                              1};
        add("a small y", curve.verification(low, low.x, low.x, Octets{0}), true);
        add("y plus p", curve.verification({low.x, low.y + curve.p}, low.x, low.x, Octets{0}),
            false);
        // Were the key taken for infinity, the sum would be G.
        const Big r = curve.sum(1).x;
        add("infinity", curve.verification({}, r, r, r.bytes(curve.size)), false);
    }

    void add_digests(const ReferenceCurve& curve) {
        const Coordinates point = curve.sum(draw_below(curve.n));
        const Big r = point.x % curve.n;
        for (std::size_t size = 0; size <= 66; ++size)
            add_signed("a digest's length", curve, point, r, draw_below(curve.n), draw(size), true);
        for (const Big& e : {Big(0), curve.n - 1, curve.n, curve.n + 1, curve.beyond - 1})
            add_signed("a digest's value", curve, point, r, 3, e.bytes(curve.size), true);
    }

    // The key is a small multiple of G, so the sum meets the very point that is added to it, or its
    // negative: at the start, on the way and at the end.
    void add_collisions(const ReferenceCurve& curve) {
        const Big& n = curve.n;
        const Big far = Big(1) << 100;
        const std::array<Big, 8> scalars{1, 2, 15, 63, far + 3, far * 3 + 5, n - 1, n - 2};
        for (const Big& secret : {Big(1), n - 1, Big(2), n - 3}) {
            const Coordinates key = curve.sum(secret);
            for (const Big& u2 : scalars) {
                for (const Big& u1 : scalars) {
                    add("a collision", curve.with_scalars(u1, u2, key),
                        Big(0) < (u1 + u2 * secret) % n);
                }
                add("it cancels", curve.with_scalars((n - u2) * secret % n, u2, key), false);
                add("it doubles", curve.with_scalars(u2 * secret % n, u2, key), true);
            }
        }
    }

    void add_field(const ReferenceCurve& curve) {
        const Big& p = curve.p;
        std::vector<Big> edges{0, 1, p - 1, p - 2, curve.beyond - p, Big(1).over(2, p)};
        for (std::size_t bits = 32; bits < 8 * curve.size; bits += 32) {
            edges.push_back((Big(1) << bits) - 1);
            edges.push_back(p - (Big(1) << bits));
        }
        const auto add_pair = [&](const Big& a, const Big& b) {
            add("field", question(Topic::field, curve.size, curve.size, {a, b}));
        };
        for (const Big& a : edges) {
            for (const Big& b : edges) add_pair(a, b);
        }
        for (int i = 0; i < 500; ++i) {
            const Big a = draw_edgy(curve.size) % p;
            const Big b = draw_edgy(curve.size) % p;
            add_pair(a, b);
            // Then it is the product that has such words.
            if (Big(0) < a) add_pair(a, (b * curve.beyond).over(a, p));
        }
    }

    void add_powers() {
        for (const std::size_t size : {4U, 8U, 28U, 36U, 128U, 256U, 384U, 512U}) {
            const Big half = Big(1) << (8 * size - 1);
            std::vector<Big> moduli{half + 1, half + half - 1};
            for (int i = 0; i < (size < 128 ? 20 : 1); ++i)
                moduli.push_back(half + (draw_edgy(size) * 2 + 1) % half);
            for (const Big& n : moduli) {
                for (const Big& x :
                     {Big(0), Big(1), n - 1, n, draw_edgy(size) % n, Big(draw(size))}) {
                    const std::size_t squarings = std::array{1U, 4U, 16U}[random_() % 3];
                    add("power", question(Topic::power, squarings, size, {n, x}));
                }
            }
        }
    }

    std::mt19937 random_{1};
    std::vector<HardCase> cases_;
};

}  // namespace espbench::test::tuning
