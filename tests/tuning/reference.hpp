// OpenSSL's answers to the questions, and its help in making signatures that take a chosen path.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <openssl/ec.h>
#include <openssl/obj_mac.h>

#include "tuning/questions.hpp"

namespace espbench::test::tuning {

using Octets = std::vector<std::uint8_t>;

inline BN_CTX* workspace() {
    static const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
    return context.get();
}

class Big {
public:
    Big(unsigned value = 0) { BN_set_word(get(), value); }
    explicit Big(Question bytes) { BN_bin2bn(bytes.data(), static_cast<int>(bytes.size()), get()); }
    // The function writes to its first argument.
    static Big from(auto function, const auto&... arguments) {
        Big result;
        function(result.get(), arguments...);
        return result;
    }
    static Big of_hex(const char* digits) {
        return from([&](BIGNUM* number) { BN_hex2bn(&number, digits); });
    }

    [[nodiscard]] BIGNUM* get() const { return value_.get(); }
    [[nodiscard]] Octets bytes(std::size_t size) const {
        Octets bytes(size);
        if (BN_bn2binpad(get(), bytes.data(), static_cast<int>(size)) < 0) std::abort();
        return bytes;
    }
    [[nodiscard]] Big over(const Big& divisor, const Big& modulus) const {
        return *this * from(BN_mod_inverse, divisor.get(), modulus.get(), workspace()) % modulus;
    }

    Big operator+(const Big& other) const { return from(BN_add, get(), other.get()); }
    Big operator-(const Big& other) const { return from(BN_sub, get(), other.get()); }
    Big operator*(const Big& other) const { return from(BN_mul, get(), other.get(), workspace()); }
    Big operator%(const Big& other) const {
        return from(BN_nnmod, get(), other.get(), workspace());
    }
    Big operator<<(std::size_t bits) const {
        return from(BN_lshift, get(), static_cast<int>(bits));
    }
    bool operator<(const Big& other) const { return BN_cmp(get(), other.get()) < 0; }

private:
    std::shared_ptr<BIGNUM> value_{BN_new(), BN_free};
};

inline Octets question(Topic topic, std::size_t parameter, std::size_t size,
                       std::initializer_list<Big> numbers, Question rest = {}) {
    Octets all{static_cast<std::uint8_t>(topic), static_cast<std::uint8_t>(parameter)};
    for (const Big& number : numbers) std::ranges::copy(number.bytes(size), back_inserter(all));
    std::ranges::copy(rest, back_inserter(all));
    return all;
}

struct Coordinates {
    Big x, y;  // Both 0 at infinity.
};

class ReferenceCurve {
public:
    static const ReferenceCurve& of_size(std::size_t size) {
        static const ReferenceCurve p256(NID_X9_62_prime256v1, 32);
        static const ReferenceCurve p384(NID_secp384r1, 48);
        return size == 32 ? p256 : p384;
    }

    // u1 G + u2 P
    [[nodiscard]] Coordinates sum(const Big& u1, const Big& u2 = 0,
                                  const Coordinates& point = {}) const {
        const Point other = new_point();
        const Point result = new_point();
        if (Big(0) < u2) {
            EC_POINT_set_affine_coordinates(group(), other.get(), point.x.get(), point.y.get(),
                                            nullptr);
        }
        EC_POINT_mul(group(), result.get(), u1.get(), other.get(), u2.get(), workspace());
        return coordinates_of(result);
    }

    // The first point from that x on.
    [[nodiscard]] Coordinates point_from(Big x) const {
        const Point point = new_point();
        while (EC_POINT_set_compressed_coordinates(group(), point.get(), x.get(), 0, nullptr) != 1)
            x = x + 1;
        return coordinates_of(point);
    }

    [[nodiscard]] Octets verification(const Coordinates& key, const Big& r, const Big& s,
                                      Question digest) const {
        return question(Topic::verify, size, size, {key.x, key.y, r, s}, digest);
    }

    // One in which the verifier comes to u1 G + u2 key. It is valid unless that is infinity.
    [[nodiscard]] Octets with_scalars(const Big& u1, const Big& u2, const Coordinates& key) const {
        Big r = sum(u1, u2, key).x % n;
        if (r < 1) r = key.x % n;
        const Big s = r.over(u2, n);
        return verification(key, r, s, (u1 * s % n).bytes(size));
    }

    // The key with which the verifier comes to that point, whatever r is.
    [[nodiscard]] Coordinates key_for(const Coordinates& point, const Big& r, const Big& s,
                                      Question digest) const {
        const Big e(digest.first(std::min(size, digest.size())));
        return sum((n - e).over(r, n), s.over(r, n), point);
    }

    [[nodiscard]] bool accepts(Question numbers) const {
        Octets encoded{POINT_CONVERSION_UNCOMPRESSED};
        std::ranges::copy(numbers.first(2 * size), back_inserter(encoded));
        const std::unique_ptr<EC_KEY, decltype(&EC_KEY_free)> key(EC_KEY_new(), EC_KEY_free);
        const std::unique_ptr<ECDSA_SIG, decltype(&ECDSA_SIG_free)> signature(ECDSA_SIG_new(),
                                                                              ECDSA_SIG_free);
        ECDSA_SIG_set0(signature.get(), BN_dup(Big(numbers.subspan(2 * size, size)).get()),
                       BN_dup(Big(numbers.subspan(3 * size, size)).get()));
        const Question digest = numbers.subspan(4 * size);
        return EC_KEY_set_group(key.get(), group()) == 1 &&
               EC_KEY_oct2key(key.get(), encoded.data(), encoded.size(), nullptr) == 1 &&
               ECDSA_do_verify(digest.data(), static_cast<int>(digest.size()), signature.get(),
                               key.get()) == 1;
    }

    std::size_t size;
    Big p, b, n;
    Big beyond = Big(1) << 8 * size;  // R

private:
    using Point = std::unique_ptr<EC_POINT, decltype(&EC_POINT_free)>;

    ReferenceCurve(int name, std::size_t bytes)
        : size(bytes), group_(EC_GROUP_new_by_curve_name(name), EC_GROUP_free) {
        EC_GROUP_get_curve(group(), p.get(), nullptr, b.get(), nullptr);
        EC_GROUP_get_order(group(), n.get(), nullptr);
    }

    [[nodiscard]] const EC_GROUP* group() const { return group_.get(); }
    [[nodiscard]] Point new_point() const { return {EC_POINT_new(group()), EC_POINT_free}; }
    [[nodiscard]] Coordinates coordinates_of(const Point& point) const {
        Coordinates found;
        EC_POINT_get_affine_coordinates(group(), point.get(), found.x.get(), found.y.get(),
                                        nullptr);
        return found;
    }

    std::unique_ptr<EC_GROUP, decltype(&EC_GROUP_free)> group_;
};

inline Octets reference_answer(Question asked) {
    const auto topic = static_cast<Topic>(asked[0]);
    const Question numbers = asked.subspan(2);
    const ReferenceCurve& curve = ReferenceCurve::of_size(asked[1]);
    if (topic == Topic::verify) return {static_cast<std::uint8_t>(curve.accepts(numbers))};

    const std::size_t size = numbers.size() / 2;
    const Big a(numbers.first(size));
    const Big b(numbers.last(size));
    std::vector<Big> results;
    if (topic == Topic::field) {
        const Big& p = curve.p;
        results = {(a * b).over(curve.beyond, p), (a * a).over(curve.beyond, p), (a + b) % p,
                   (a - b) % p, a.over(2, p)};
    } else if (b < a) {
        const Big exponent = (Big(1) << asked[1]) + 1;
        results = {Big::from(BN_mod_exp, b.get(), exponent.get(), a.get(), workspace()),
                   (Big(1) << 16 * size) % a};
    }
    Octets all;
    for (const Big& result : results) std::ranges::copy(result.bytes(size), back_inserter(all));
    return all;
}

inline Octets our_answer(Question asked) {
    AnswerRoom room{};
    const Question given = Question(room).first(answer(asked, room));
    return {given.begin(), given.end()};
}

}  // namespace espbench::test::tuning
