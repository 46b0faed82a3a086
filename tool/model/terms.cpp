// It follows ESP-IDF 5.5's drivers, in components/mbedtls/port.
#include "model/terms.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace espbench::model {
namespace {

// "secp256r1" has 256. The ECC units take no curve of another kind.
std::optional<unsigned> nist_bits(std::string_view curve) {
    if (!curve.starts_with("secp") || !curve.ends_with("r1")) return std::nullopt;
    return parse_number<unsigned>(curve.substr(4, 3));
}

bool is_public_power(const Work& work) {
    return work.kind == "power" && work.units < 64 * work.calls;
}

// The MPI driver's fallback takes every exponent for secret, so 65537 has 32 bits and not 17. Each
// bit costs two products, and three more set the work up.
constexpr double kHiddenExponentFactor = (2 * 32 + 3.0) / (2 * 17 + 3.0);

class Tally {
public:
    explicit Tally(const sdk::Setup& setup) : setup_(setup), chip_(*setup.chip) {}

    void add(const Work& work, std::span<const Work> all) {
        if (on_ecc_unit(work, all) || on_mpi_unit(work) || on_sha_unit(work) || on_aes_unit(work))
            return;
        if (is_public_power(work) && (uses("mpi") || setup_.hides_public_exponent))
            return on_core("cpi.multiply", chip_.core, kHiddenExponentFactor * work.instructions);
        const bool multiplies = work.kind.ends_with("product") || work.kind == "power";
        const bool is_on_curve = !work.curve.empty() && work.kind != "inversion";
        on_core(multiplies    ? "cpi.multiply"
                : is_on_curve ? "cpi.curve"
                              : "cpi.plain",
                chip_.core, work.instructions);
    }

    [[nodiscard]] const Terms& terms() const { return terms_; }

private:
    [[nodiscard]] bool uses(std::string_view unit) const { return setup_.units.contains(unit); }
    [[nodiscard]] bool is_first_esp32() const { return chip_.name == "esp32"; }

    void on_core(const char* name, std::string_view family, double times) {
        if (times != 0) terms_[{name, std::string(family)}] += times * 1000 / setup_.cpu_mhz;
    }

    // The ESP32's units have the CPU's clock, as every chip's do while it runs on its crystal.
    // Otherwise they have one of their own, whose true rate the fitted constant makes up for.
    void on_unit(const char* name, std::string_view family, double times) {
        const double own_mhz = chip_.core == "p4" ? 240 : std::min(chip_.default_mhz, 160U);
        const bool follows_cpu = is_first_esp32() || setup_.cpu_mhz <= 48;
        on_core(name, family, follows_cpu ? times : times * setup_.cpu_mhz / own_mhz);
    }

    bool on_ecc_unit(const Work& work, std::span<const Work> all) {
        if (work.curve.empty()) return false;
        const unsigned bits = nist_bits(work.curve).value_or(0);
        const bool fits = bits != 0 && bits != 224 && bits <= chip_.ecc_bits;
        if (fits && work.kind == "point_pair" && uses("ecdsa"))
            throw NoEstimate("no published figure tells how fast the ECDSA unit verifies");
        if (!uses("ecc")) return false;
        if (!fits && setup_.ecc_falls_back) return false;
        if (!fits) throw NoEstimate("the ECC unit lacks this curve, and its fallback is off");

        const double length = std::pow(bits / 256.0, 3);
        if (work.kind == "point") on_unit("ecc.point", "all", work.calls * length);
        if (work.kind != "point_pair") return true;
        on_unit("ecc.point", "all", 2 * work.calls * length);
        // The sum of the two points stays in software, and is mostly one inversion.
        for (const Work& other : all) {
            if (other.kind == "inversion" && other.curve == work.curve && other.phase == work.phase)
                on_core("cpi.plain", chip_.core, work.calls * other.instructions / other.calls);
        }
        return true;
    }

    bool on_mpi_unit(const Work& work) {
        if (!uses("mpi")) return false;
        if (work.kind == "product") multiply(work.size, work.size, work.calls);
        if (work.kind == "word_product") multiply(work.size, 1, work.calls);
        return work.kind.ends_with("product") || (work.kind == "power" && raise(work));
    }

    [[nodiscard]] double padded(double words) const {
        return is_first_esp32() ? 16 * std::ceil(words / 16) : words;
    }

    void use_mpi_unit(double calls, double words_moved, double words_squared) {
        const char* driver = is_first_esp32() ? "esp32" : "later";
        on_core("mpi.call", driver, calls);
        on_core("mpi.word", driver, words_moved);
        on_unit("mpi.square", chip_.name, words_squared);
    }

    // A product too long for the unit becomes a modular one, or else is cut in two.
    void multiply(double longer, double shorter, double times) {
        const double most = chip_.mpi_bits / 32.0;
        if (padded(longer) > most / 2 && longer + shorter > most) {
            const double half = std::ceil(longer / 2);
            use_mpi_unit(times, times * 2 * (longer + shorter), 0);
            return multiply(std::max(half, shorter), std::min(half, shorter), 2 * times);
        }
        const double words = padded(padded(longer) > most / 2 ? longer + shorter : longer);
        use_mpi_unit(times, times * 4 * words, times * 2 * words * words);
    }

    // `work.units` are Montgomery products. Returns false if they stay in software.
    bool raise(const Work& work) {
        // A parsed modulus has a word for DER's leading zero, which the driver leaves out.
        const double modulus_words = 2 * std::floor(work.size / 2);
        // One bit in two is set. Blinding makes a private exponent longer than its modulus.
        const double exponent_words = work.calls > 0 ? work.units / work.calls / 1.5 / 32 : 0;
        const bool is_private = exponent_words > modulus_words + 2;
        const double operand = setup_.reduces_base ? std::ceil(exponent_words) : 2 * modulus_words;
        const double words = padded(is_private ? operand : modulus_words);
        if (words * 32 > chip_.mpi_bits) {
            if (setup_.mpi_falls_back) return false;
            throw NoEstimate("the key is too long for the MPI unit, and its fallback is off");
        }
        // The ESP32's driver loads and unloads the unit for each product.
        const double loads = is_first_esp32() ? 3 * work.units : 5 * work.calls;
        use_mpi_unit(work.calls, loads * words, work.units * words * words);
        return true;
    }

    // The ESP32 and the C2 feed their units by hand. The P4's DMA has a cache to mind.
    [[nodiscard]] std::string_view bulk_driver() const {
        return is_first_esp32() || chip_.name == "esp32c2" || chip_.core == "p4" ? chip_.name
                                                                                 : "dma";
    }

    bool on_sha_unit(const Work& work) {
        const bool has_it = work.kind == "sha1" || work.kind == "sha256" ||
                            (work.kind == "sha224" && chip_.has_sha224) ||
                            (work.kind == "sha512" && chip_.has_sha512);
        if (!has_it || !uses("sha")) return false;
        on_core("sha.call", bulk_driver(), work.calls);
        on_unit("sha.byte", bulk_driver(), work.units * (work.kind == "sha512" ? 128 : 64));
        return true;
    }

    bool on_aes_unit(const Work& work) {
        if (!uses("aes")) return false;
        if (work.kind.ends_with("aes") && work.size == 192 && !chip_.has_aes192)
            throw NoEstimate("this chip's AES unit has no 192-bit keys");
        if (work.kind.starts_with("gcm") && uses("gcm")) {
            if (work.kind != "gcm") return true;
            on_core("gcm.call", chip_.name, work.calls);
            on_unit("gcm.byte", chip_.name, 16 * work.units);
            return true;
        }
        // GCM calls the unit for the message and for the tag. Its hash stays in software, but is
        // ESP-IDF's own, which is much quicker than the one that was counted.
        if (work.kind == "gcm") {
            on_core("aes.call", bulk_driver(), 2 * work.calls);
            on_core("ghash.byte", chip_.core, 16 * (work.units + 2 * work.calls));
            return true;
        }
        if (work.kind == "aes") on_core("aes.call", bulk_driver(), work.calls);
        // The ESP32 waits for its bus, whatever the key. DMA waits for the rounds.
        const double rounds = is_first_esp32() ? 1 : (work.size / 32 + 6) / 14;
        if (work.kind.ends_with("aes"))
            on_unit("aes.byte", bulk_driver(), 16 * work.units * rounds);
        return work.kind.ends_with("aes") || work.kind == "aes_key";
    }

    const sdk::Setup& setup_;
    const results::Chip& chip_;
    Terms terms_;
};

}  // namespace

Terms terms_of(std::span<const Work> all, double round_trips, const sdk::Setup& setup) {
    Tally tally(setup);
    for (const Work& work : all) tally.add(work, all);
    Terms terms = tally.terms();
    if (round_trips > 0) terms[{"lan.round_trip_ms", "all"}] = round_trips * 1e6;
    return terms;
}

}  // namespace espbench::model
