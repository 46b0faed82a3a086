#include "advice/constant_time/variations.hpp"

#include <algorithm>
#include <random>

namespace espbench::advice::constant_time {

std::vector<Variation> variations_of(const std::string& own) {
    // X25519 ignores the lowest and the highest bits of its key, and DES the lowest of each byte.
    constexpr char kUsedBit = 0x10;
    const auto changed_at = [&](std::size_t place) {
        std::string value = own;
        value[place] ^= kUsedBit;
        return value;
    };
    const auto random = [&](unsigned seed) {
        std::mt19937 generator(seed);
        std::string value = own;
        std::ranges::generate(value, [&] { return static_cast<char>(generator()); });
        return value;
    };
    std::vector<Variation> all{
        {"with random bytes", random(1)},
        {"with its last byte changed", changed_at(own.size() - 1), true},
        {"with its first byte changed", changed_at(0), true},
        {"with all bits clear", std::string(own.size(), '\0')},
        {"with all bits set", std::string(own.size(), '\xff')},
        {"with random bytes", random(2)},
        {"with random bytes", random(3)},
    };
    std::erase_if(all, [&](const Variation& each) { return each.value == own; });
    return all;
}

}  // namespace espbench::advice::constant_time
