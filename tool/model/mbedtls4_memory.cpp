// Version 4 keeps keys as bytes, and makes numbers and contexts of them only while it uses them.
// So it holds less between two steps, and needs more during one. All sizes are in bytes.
#include <algorithm>
#include <map>
#include <string>

#include "model/mbedtls4.hpp"

namespace espbench::model {
namespace {

using results::Kind;
using results::Work;

// A connection's structures, with one CA. Each certificate has room for the longest public key.
constexpr double kMoreForConnection = 290;
constexpr double kMoreForCertificate = 548;
// 3.6 has one for each direction and set of keys, and version 4 a part of one for a message.
constexpr double kGcmContext = 720;
constexpr double kAesContext = 280;
// The handshake's own structure is smaller by this, which TLS 1.2 frees at its end.
constexpr double kLessForHandshake = 1310;
// 3.6 drops PSA's part of that structure along with TLS 1.3, and version 4 cannot.
constexpr double kMoreWithoutTls13 = 1650;
// PSA has its operations on the stack. 3.6 already uses it for TLS 1.3's handshake.
constexpr std::uint32_t kMoreStack = 1100;

bool is_public_rsa(const Work& work) {
    return work.job.kind == Kind::public_power || work.job.kind == Kind::tuned_power;
}

bool verifies(const Work& work) {
    return work.job.kind == Kind::verification || is_public_rsa(work);
}

bool has_private_rsa_key(std::span<const Work> all) {
    return std::ranges::any_of(all, is_half_of_private_key, &Work::job);
}

// What 3.6 holds of the key that the job verifies with: once it is parsed, and more once used.
double parsed_key(const Work& work) {
    return is_public_rsa(work) ? 128 + 4 * work.job.sizes[0] : 200;
}
double used_key(const Work& work) {
    return work.job.kind == Kind::public_power ? 4 + 4 * work.job.sizes[0] : 0;
}

// While the job runs, for the key that PSA imports and parses.
double more_during(const Work& work, bool is_warm, bool is_private) {
    const auto [words, base_words, unused] = work.job.sizes;
    if (is_half_of_private_key(work.job)) return 132 + (is_warm ? 26 : 18) * base_words;
    switch (work.job.kind) {
        case Kind::public_power:
            if (is_private) return 0;
            return 150 + (is_warm ? 49 : 8) * words - (work.calls - 1) * used_key(work);
        case Kind::tuned_power: return 150 + 8 * words;
        case Kind::verification: return 300;
        case Kind::point: return work.job.is_in_verification ? 300 : 350;
        case Kind::aes:
        case Kind::gcm: return work.job.curve == 0 ? kAesContext : 0;
        default: return 0;
    }
}

// Follows what version 4 holds more than 3.6, from phase to phase.
class Holdings {
public:
    // Only Mbed TLS has jobs of hashing.
    explicit Holdings(std::span<const Work> all)
        : all_(all),
          is_connection_(
              std::ranges::count(all, "set_up", &Work::phase) != 0 &&
              std::ranges::any_of(all, [](const Work& work) { return has_driver(work.job.kind); })),
          held_(is_connection_ ? kMoreForConnection : 0) {}

    [[nodiscard]] bool is_connection() const { return is_connection_; }
    [[nodiscard]] double held() const { return held_; }

    // Returns how much higher the phase's peak is.
    double pass(const std::string& phase, std::span<const Work> jobs) {
        if (is_connection_ && phase == "server_certificate") take_certificates();
        const bool is_warm = has_warm_rsa_key(jobs);
        const bool is_private = has_private_rsa_key(jobs);
        double during = 0;
        double after = 0;
        for (const Work& work : jobs) {
            during = std::max(during, more_during(work, is_warm, is_private));
            if (is_connection_ && work.job.kind == Kind::gcm_key) held_ -= work.calls * kGcmContext;
            // R squared of each modulus, and a private key's two blinding values.
            if (verifies(work) && !is_warm) after -= work.calls * used_key(work);
            if (is_half_of_private_key(work.job)) after -= (is_warm ? 8 : 12) * work.job.sizes[1];
        }
        const double peak = held_ + during - copy_of_output(phase, jobs);
        held_ += after;
        return peak;
    }

private:
    // Each signature stands for a public key, and each in the chain for a certificate.
    void take_certificates() {
        for (const Work& work : all_) {
            if (!verifies(work)) continue;
            held_ -= work.calls * parsed_key(work);
            if (work.phase == "server_certificate") held_ += work.calls * kMoreForCertificate;
        }
    }

    // For TLS 1.3's key share, 3.6 has PSA copy what is left of the output buffer.
    static double copy_of_output(const std::string& phase, std::span<const Work> jobs) {
        const auto is_point = [](const Work& work) { return work.job.is_in_point; };
        if (phase != "client_hello" || std::ranges::none_of(jobs, is_point)) return 0;
        return std::ranges::max(jobs, {}, &Work::heap_largest).heap_largest;
    }

    std::span<const Work> all_;
    bool is_connection_;
    double held_;
};

}  // namespace

MemoryOfMbedtls4 memory_of_mbedtls4(std::span<const Work> all, const sdk::Setup& setup) {
    Holdings holdings(all);
    std::map<std::string, double> more;
    for (const auto& [phase, jobs] : by_phase(all)) more[phase] = holdings.pass(phase, jobs);
    // It comes between all the others, and its peak is the last.
    more["waiting"] = holdings.held();

    const bool is_tls12 = holdings.is_connection() && !more.contains("encrypted_extensions");
    const bool has_gcm = std::ranges::any_of(
        all, [](const Work& work) { return work.job.kind == Kind::gcm && work.phase.empty(); });
    MemoryOfMbedtls4 memory{
        {all.begin(), all.end()},
        static_cast<std::int64_t>(holdings.held() + (is_tls12 ? kLessForHandshake : 0))};
    const double throughout = is_tls12 && !setup.has_tls13 ? kMoreWithoutTls13 : 0;
    for (Work& work : memory.work) {
        work.heap_peak = static_cast<std::uint32_t>(
            std::max(work.heap_peak + more[work.phase] + throughout, 0.0));
        if (is_tls12 || has_gcm) work.stack += kMoreStack;
    }
    return memory;
}

}  // namespace espbench::model
