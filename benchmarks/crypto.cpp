// Holds `espbench run crypto` to its targets, and against Mbed TLS's own benchmark, which is linked
// with the same build of the library. Run it on an idle machine: make benchmark NAME=crypto
#include <cmath>
#include <regex>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "targets.hpp"

namespace {

using namespace espbench;
using namespace espbench::benchmarks;
using namespace espbench::test;

// A virtual machine's speed jumps from moment to moment, so the two programs take turns, and their
// means are compared.
constexpr int kTurns = 5;

struct Pair {
    std::string their_title;
    std::string our_id;
};

struct Group {
    std::string their_option;
    std::vector<Pair> pairs;
};

// Where both do the same operation. Their buffer has 1,024 bytes.
std::vector<Group> groups() {
    return {
        {"md5", {{"MD5", "crypto.hash.md5/1024"}}},
        {"sha1", {{"SHA-1", "crypto.hash.sha1/1024"}}},
        {"sha256", {{"SHA-256", "crypto.hash.sha256/1024"}}},
        {"sha512", {{"SHA-512", "crypto.hash.sha512/1024"}}},
        {"sha3_256", {{"SHA3-256", "crypto.hash.sha3-256/1024"}}},
        {"aes_cbc",
         {{"AES-CBC-128", "crypto.cipher.aes128-cbc.encrypt/1024"},
          {"AES-CBC-256", "crypto.cipher.aes256-cbc.encrypt/1024"}}},
        {"aes_ctr", {{"AES-CTR-128", "crypto.cipher.aes128-ctr.encrypt/1024"}}},
        {"aes_xts", {{"AES-XTS-128", "crypto.cipher.aes128-xts.encrypt/1024"}}},
        {"aes_gcm",
         {{"AES-GCM-128", "crypto.aead.aes128-gcm.seal/1024"},
          {"AES-GCM-256", "crypto.aead.aes256-gcm.seal/1024"}}},
        {"aes_ccm", {{"AES-CCM-128", "crypto.aead.aes128-ccm.seal/1024"}}},
        {"aes_cmac", {{"AES-CMAC-128", "crypto.mac.cmac-aes128/1024"}}},
        {"chacha20", {{"ChaCha20", "crypto.cipher.chacha20.encrypt/1024"}}},
        {"poly1305", {{"Poly1305", "crypto.mac.poly1305/1024"}}},
        {"chachapoly", {{"ChaCha20-Poly1305", "crypto.aead.chacha20-poly1305.seal/1024"}}},
        {"ctr_drbg", {{"CTR_DRBG \\(NOPR\\)", "crypto.rng.ctr-drbg/1024"}}},
    };
}

double their_ns(const std::string& output, const std::string& title) {
    std::smatch match;
    if (!std::regex_search(output, match, std::regex("  " + title + " +: +([0-9]+) KiB/s"))) {
        throw std::runtime_error("Mbed TLS's benchmark printed no " + title);
    }
    return 1e9 / std::stod(match[1]);
}

bool compare(const Group& group) {
    Command ids;
    for (const Pair& pair : group.pairs) ids.push_back(pair.our_id);
    // Sums of rates, because that is what their benchmark averages.
    std::vector<double> our_rates(ids.size());
    std::vector<double> their_rates(ids.size());
    for (int turn = 0; turn < kTurns; ++turn) {
        const std::string theirs = run({built("mbedtls-benchmark"), group.their_option}).out;
        const results::ResultFile ours = measure(ids);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            their_rates[i] += 1 / their_ns(theirs, group.pairs[i].their_title);
            our_rates[i] += 1 / ours.rows.at(i).median.value();
        }
    }
    bool all_met = true;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const double ours = kTurns / our_rates[i];
        const double theirs = kTurns / their_rates[i];
        const double difference = 100 * (ours / theirs - 1);
        all_met &= report(std::abs(difference) <= 10,
                          fmt::format("{:<42}{:>6.0f} ns against {:>6.0f} ns: {:+.1f} %",
                                      group.pairs[i].our_id, ours, theirs, difference));
    }
    return all_met;
}

}  // namespace

int main() {
    fmt::print("Evidence: host\n");
    bool all_met = true;
    measure_within({"crypto"}, 30, all_met);
    const results::ResultFile empty = measure({"harness.empty"});
    const double overhead = empty.rows.at(0).median.value();
    const double resolution = empty.run.clock_resolution.value();
    all_met &= report(overhead <= resolution,
                      fmt::format("an empty case: {:.1f} ns; the clock resolves {:.0f} ns",
                                  overhead, resolution));
    for (const Group& group : groups()) all_met &= compare(group);
    return all_met ? 0 : 1;
}
