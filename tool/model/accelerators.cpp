// It follows ESP-IDF's drivers, in components/mbedtls/port.
#include "model/accelerators.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace espbench::model {
namespace {

using results::Kind;
using sdk::Version;

// The ECC units take P-192, P-256 and P-384, which Mbed TLS numbers 1, 3 and 4.
unsigned bits_on_ecc_unit(std::uint8_t curve) {
    constexpr std::array<unsigned, 5> kBits{0, 192, 0, 256, 384};
    return curve < kBits.size() ? kBits[curve] : 0;
}

// Mbed TLS 3.6.1 gave public powers a function of their own, which Espressif's fork sends to the
// driver under MBEDTLS_MPI_EXP_MOD_ALT. With the fallback built in, only ESP-IDF 6 defines that.
bool keeps_public_power(const sdk::Setup& setup) {
    return setup.mpi_falls_back && sdk::mbedtls_version(setup.idf) >= Version{3, 6, 1} &&
           setup.idf < Version{6, 0, 0};
}

class Drivers {
public:
    Drivers(const results::Work& work, const Pricing& pricing, Terms& terms)
        : work_(work),
          job_(work.job),
          pricing_(pricing),
          setup_(pricing.setup()),
          chip_(*setup_.chip),
          terms_(terms) {}

    std::string_view take() {
        if (on_ecdsa_unit()) return "ECDSA";
        if (on_ecc_unit()) return "ECC";
        const std::string_view unit = on_mpi_unit()      ? "MPI"
                                      : on_sha_unit()    ? "SHA"
                                      : on_aes_unit()    ? "AES"
                                      : on_random_unit() ? "RNG"
                                                         : "";
        if (!unit.empty()) miss_the_cache();
        return unit;
    }

private:
    [[nodiscard]] bool uses(std::string_view unit) const { return setup_.units.contains(unit); }
    [[nodiscard]] bool is_first_esp32() const { return chip_.name == "esp32"; }
    [[nodiscard]] double fact(std::string_view name) const { return pricing_.price(name).value; }

    void in_driver(std::string_view name, double times) {
        terms_[name] += times * driver_scale(pricing_) * 1000 / setup_.cpu_mhz;
    }

    // The ESP32's units have the CPU's clock.
    void on_unit(std::string_view name, double times) {
        terms_[name] += times * 1000 / (is_first_esp32() ? setup_.cpu_mhz : fact("unit.mhz"));
    }

    // A driver that the core does not follow is taken to miss as often as the software that it
    // replaces, but at most once a call for each of its lines.
    void miss_the_cache() {
        double misses = work_.counts[with_drivers(setup_.flash.misses)];
        if (!has_driver(job_.kind)) misses = std::min(misses, work_.calls * fact("driver.lines"));
        terms_["flash.miss"] += misses * setup_.flash.line_ns();
    }

    [[nodiscard]] bool curve_fits() const {
        const unsigned bits = bits_on_ecc_unit(job_.curve);
        return bits != 0 && bits <= chip_.ecc_bits;
    }
    [[nodiscard]] double curve_length() const {
        return std::pow(bits_on_ecc_unit(job_.curve) / 256.0, 2);
    }

    bool on_ecdsa_unit() {
        if (!job_.is_in_verification || !uses("ecdsa") || !curve_fits()) return false;
        if (job_.kind == Kind::verification) on_unit("ecdsa.verify", work_.calls * curve_length());
        return true;
    }

    bool on_ecc_unit() {
        if (!job_.is_in_point || !uses("ecc")) return false;
        if (!curve_fits() && setup_.ecc_falls_back) return false;
        if (!curve_fits())
            throw NoEstimate("the ECC unit lacks this curve, and its fallback is off");
        if (job_.kind == Kind::point) on_unit("ecc.point", work_.calls * curve_length());
        if (job_.kind == Kind::point_check) in_driver("ecc.check", work_.calls);
        return true;
    }

    bool on_mpi_unit() {
        if (job_.kind == Kind::unit_hold || job_.kind == Kind::unit_product) return on_held_unit();
        if (!uses("mpi")) return false;
        if (job_.kind == Kind::product && is_kept_in_software()) return false;
        if (job_.kind == Kind::tuned_power) return takes_tuned_power() && raise();
        if (job_.kind == Kind::product) multiply(job_.sizes[0], job_.sizes[1], work_.calls);
        if (job_.kind == Kind::public_power) return !keeps_public_power(setup_) && raise();
        return job_.kind == Kind::product || (job_.kind == Kind::power && raise());
    }

    // These two follow the hooks of mbedtls_tuning, small_products.cpp and rsa.cpp.
    [[nodiscard]] bool is_kept_in_software() const {
        return setup_.keeps_small_products &&
               (job_.sizes[0] <= (chip_.is_xtensa() ? 12 : 8) || job_.sizes[1] <= 2);
    }
    [[nodiscard]] bool takes_tuned_power() const {
        return job_.sizes[0] * 32U <= chip_.mpi_bits && job_.sizes[0] % 16 == 0;
    }

    [[nodiscard]] double padded(double words) const {
        return is_first_esp32() ? 16 * std::ceil(words / 16) : words;
    }

    // A product too long for the unit becomes a modular one, or else is cut in two.
    void multiply(double longer, double shorter, double times) {
        const double most = chip_.mpi_bits / 32.0;
        const bool is_plain = padded(longer) <= most / 2;
        in_driver("mpi.call", times);
        if (!is_plain && longer + shorter > most) {
            const double half = std::ceil(longer / 2);
            in_driver("mpi.word", times * 3 * (longer + shorter));
            return multiply(std::max(half, shorter), std::min(half, shorter), 2 * times);
        }
        const double words = padded(is_plain ? longer : longer + shorter);
        in_driver("mpi.word", times * (is_plain ? 2 * words + longer + shorter : 5 * words));
        on_unit("mpi.square", times * 2 * words * words);
    }

    // It follows device/crypto/modmult/unit/esp_idf.cpp. The stand-in's work is never priced.
    bool on_held_unit() {
        if (!chip_.has("mpi")) throw NoEstimate("this chip has no RSA unit");
        if (!uses("mpi"))
            throw NoEstimate("the RSA unit is off, and needs CONFIG_MBEDTLS_HARDWARE_MPI=y");
        const double calls = work_.calls;
        const double words = padded(job_.sizes[0]);
        if (job_.kind == Kind::unit_hold) {
            in_driver("mpi.call", calls);
            terms_["modmult.write_ns"] += calls * (words + 3);
            return true;
        }
        // A start takes two writes, and a last poll once the unit is done.
        const double starts = is_first_esp32() ? 2 : 1;
        terms_["modmult.call"] += calls * 1000 / setup_.cpu_mhz;
        terms_["modmult.write_ns"] += calls * (3 * words + 2 * starts);
        terms_["modmult.read_ns"] += calls * (job_.sizes[0] + starts);
        on_unit("mpi.square", calls * 2 * words * words);
        on_unit("modmult.row", calls * 2 * words);
        return true;
    }

    // Returns false if it stays in software.
    bool raise() {
        const auto [modulus, base, exponent] = job_.sizes;
        // 5.5.5 reduces the base first, which nearly halves the numbers of an RSA private key.
        const bool reduces = setup_.idf >= Version{5, 5, 5} && setup_.idf < Version{6, 0, 0};
        const double words = padded(std::max({modulus, reduces ? modulus : base, exponent}));
        if (words * 32 > chip_.mpi_bits) {
            if (setup_.mpi_falls_back) return false;
            throw NoEstimate("the key is too long for the MPI unit, and its fallback is off");
        }
        const double products = work_.units + (is_first_esp32() ? 2 * work_.calls : 0);
        in_driver("mpi.power", work_.calls);
        // The ESP32's driver loads and unloads the unit for each product.
        in_driver("mpi.word", words * (is_first_esp32() ? 3 * products : 5 * work_.calls));
        on_unit("mpi.square", products * words * words);
        return true;
    }

    bool on_sha_unit() {
        const Kind kind = job_.kind;
        const bool has_it = kind == Kind::sha1 || kind == Kind::sha256 ||
                            (kind == Kind::sha224 && chip_.has_sha224) ||
                            (kind == Kind::sha512 && chip_.has_sha512);
        // The ESP32's unit serves one hash at a time, and a handshake's transcript holds it.
        if (!has_it || !uses("sha") || (is_first_esp32() && !work_.phase.empty())) return false;
        const double length = kind == Kind::sha512 ? 2 : 1;
        const double blocks = work_.calls > 0 ? work_.units * length / work_.calls : 0;
        // Since 5.5 a short input is written to the unit, and not sent by DMA.
        const bool is_written =
            is_first_esp32() || chip_.name == "esp32c2" ||
            (setup_.idf >= Version{5, 5, 0} && blocks <= fact("sha.most_written"));
        in_driver("sha.call", work_.calls);
        if (is_written) {
            in_driver("sha.write", work_.units * length);
        } else {
            constexpr double kBlocksInTransfer = 62;
            in_driver("sha.dma", work_.calls);
            in_driver("sha.transfer", work_.calls * (std::ceil(blocks / kBlocksInTransfer) - 1));
        }
        on_unit("sha.block", work_.units * length);
        return true;
    }

    bool on_aes_unit() {
        const Kind kind = job_.kind;
        if (kind < Kind::aes || kind > Kind::gcm_key || !uses("aes")) return false;
        const bool is_cipher = kind == Kind::aes || kind == Kind::gcm_aes;
        if (is_cipher && job_.sizes[0] == 192 && !chip_.has_aes192)
            throw NoEstimate("this chip's AES unit has no 192-bit keys");
        if (kind == Kind::aes) start_aes(work_.calls);
        if (kind == Kind::gcm_key) in_driver("aes.call", work_.calls);
        if (kind == Kind::gcm && uses("gcm")) in_driver("gcm.call", work_.calls);
        // Else GCM calls the unit for the text and for the tag, and hashes with ESP-IDF's own code.
        if (kind == Kind::gcm && !uses("gcm")) {
            start_aes(work_.calls);
            in_driver("aes.call", work_.calls);
            in_driver("gcm.hash_block", work_.units);
        }
        if (is_cipher && is_first_esp32()) in_driver("aes.write", work_.units);
        if (is_cipher) on_unit("aes.block", work_.units * (job_.sizes[0] / 32.0 + 6) / 10);
        return true;
    }

    // Above 2,000 bytes the driver sleeps until an interrupt.
    void start_aes(double calls) {
        in_driver("aes.call", calls);
        if (job_.sizes[1] >= 128 && !is_first_esp32()) in_driver("aes.interrupt", calls);
    }

    bool on_random_unit() {
        if (job_.kind != Kind::entropy) return false;
        in_driver("rng.word", work_.units / 4);
        terms_["rng.pause_us"] += 1000 * work_.units / 4;
        return true;
    }

    const results::Work& work_;
    const results::Job& job_;
    const Pricing& pricing_;
    const sdk::Setup& setup_;
    const results::Chip& chip_;
    Terms& terms_;
};

}  // namespace

std::string_view add_accelerated(const results::Work& work, const Pricing& pricing, Terms& terms) {
    return Drivers(work, pricing, terms).take();
}

// The driver falls back to mbedtls_mpi_exp_mod(), which takes constant time since Mbed TLS 3.6.
bool falls_back_to_secret_power(const sdk::Setup& setup) {
    return setup.units.contains("mpi") && !keeps_public_power(setup) &&
           sdk::mbedtls_version(setup.idf) >= Version{3, 6, 0};
}

double driver_scale(const Pricing& pricing) {
    return pricing.setup().optimization == "-Og" ? 1 : pricing.price("driver.optimized").value;
}

}  // namespace espbench::model
