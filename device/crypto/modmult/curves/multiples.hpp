// Multiples of a point, for any curve. A curve is a Field with these members:
//
//   Point                An array of coordinates. kNeutral is one, and base() gives another.
//   doubled(p, times)    p, doubled at least once.
//   added(p, q)          Their sum, for any two points.
//   added_affine(p, q)   The same, where q is kNeutral or a result of normalized().
//   normalized(p)        p with a Z of 1.
#pragma once

#include <algorithm>
#include <utility>

#include "crypto/modmult/curves/number.hpp"

namespace espbench::crypto::modmult {

template <class Curve>
using Table = std::array<typename Curve::Point, 16>;

template <std::size_t Size>
void copy_if(Mask condition, const std::array<Number, Size>& from, std::array<Number, Size>& to) {
    for (std::size_t i = 0; i < Size; ++i) copy_if(condition, from[i], to[i]);
}

// It reads every entry, as code for secrets must.
template <class Point>
Point look_up(const std::array<Point, 16>& table, std::uint32_t index) {
    Point entry = table[0];
    for (std::uint32_t i = 1; i < table.size(); ++i)
        copy_if(mask_if_zero(i ^ index), table[i], entry);
    return entry;
}

// Lim and Lee's combs: two with four teeth each, and a tooth for each word of a scalar.
inline constexpr std::size_t kTeeth = 4;
inline constexpr std::size_t kCombs = kWords / kTeeth;
inline constexpr std::size_t kColumns = kBits / kWords;

constexpr std::uint32_t comb_index(const Number& scalar, std::size_t comb, std::size_t column) {
    std::uint32_t index = 0;
    for (std::size_t tooth = 0; tooth < kTeeth; ++tooth)
        index |= ((scalar[comb * kTeeth + tooth] >> column) & 1U) << tooth;
    return index;
}

// The base point's tables are made at their first use, which the unit's lock guards.
template <class Curve>
const std::array<Table<Curve>, kCombs>& combs_of(const Curve& curve) {
    static std::array<Table<Curve>, kCombs> combs;
    static bool are_made = false;
    if (std::exchange(are_made, true)) return combs;
    auto tooth = curve.base();
    for (Table<Curve>& table : combs) {
        table[0] = Curve::kNeutral;
        for (std::size_t made = 1; made < table.size(); made *= 2) {
            for (std::size_t i = 0; i < made; ++i)
                table[made + i] = curve.normalized(curve.added(table[i], tooth));
            tooth = curve.doubled(tooth, kColumns);
        }
    }
    return combs;
}

// The scalar may be a secret.
template <class Curve>
typename Curve::Point times_base(const Curve& curve, const Number& scalar) {
    const auto& combs = combs_of(curve);
    auto sum = Curve::kNeutral;
    for (std::size_t column = kColumns; column-- > 0;) {
        for (std::size_t comb = 0; comb < kCombs; ++comb)
            sum = curve.added_affine(sum, look_up(combs[comb], comb_index(scalar, comb, column)));
        if (column > 0) sum = curve.doubled(sum, 1);
    }
    return sum;
}

// The scalar may be a secret.
template <class Curve>
typename Curve::Point times_point(const Curve& curve, const Number& scalar,
                                  const typename Curve::Point& affine) {
    Table<Curve> table{Curve::kNeutral, affine};
    for (std::size_t i = 2; i < table.size(); i += 2) {
        table[i] = curve.doubled(table[i / 2], 1);
        table[i + 1] = curve.added_affine(table[i], affine);
    }
    std::size_t place = kBits / 4 - 1;
    auto sum = look_up(table, digit_of(scalar, place));
    while (place-- > 0)
        sum = curve.added(curve.doubled(sum, 4), look_up(table, digit_of(scalar, place)));
    return sum;
}

// For each bit, the odd number of up to four bits that ends there, or 0. They add up to the scalar.
inline std::array<std::uint8_t, kBits> odd_windows(const Number& scalar) {
    std::array<std::uint8_t, kBits> windows{};
    for (std::size_t place = 0; place < kBits; ++place) {
        if (bit_of(scalar, place) == 0) continue;
        const std::size_t width = std::min<std::size_t>(4, kBits - place);
        std::uint32_t window = 0;
        for (std::size_t i = 0; i < width; ++i) window |= bit_of(scalar, place + i) << i;
        windows[place] = static_cast<std::uint8_t>(window);
        place += width - 1;
    }
    return windows;
}

// of_base * base + of_point * point, with one run of doublings. Its time tells of both scalars.
template <class Curve>
typename Curve::Point public_sum(const Curve& curve, const Number& of_base, const Number& of_point,
                                 const typename Curve::Point& point) {
    const auto& combs = combs_of(curve);
    const auto twice = curve.doubled(point, 1);
    std::array<typename Curve::Point, 8> odd{point};
    for (std::size_t i = 1; i < odd.size(); ++i) odd[i] = curve.added(odd[i - 1], twice);
    const auto windows = odd_windows(of_point);

    auto sum = Curve::kNeutral;
    std::size_t owed = 0;  // Doublings are cheaper in a row.
    for (std::size_t place = kBits; place-- > 0;) {
        ++owed;
        if (windows[place] == 0 && place >= kColumns) continue;
        sum = curve.doubled(sum, std::exchange(owed, 0));
        if (windows[place] != 0) sum = curve.added(sum, odd[windows[place] / 2U]);
        for (std::size_t comb = 0; comb < kCombs && place < kColumns; ++comb) {
            if (const std::uint32_t index = comb_index(of_base, comb, place); index != 0)
                sum = curve.added_affine(sum, combs[comb][index]);
        }
    }
    return sum;
}

}  // namespace espbench::crypto::modmult
