// Holds the providers to their targets. It needs them built in, and counts on rv32, where nothing
// is noise: make benchmark NAME=providers PROVIDERS=all
#include <algorithm>
#include <cmath>
#include <regex>
#include <string>

#include <fmt/core.h>

#include "link/channel.hpp"
#include "rv32/wolfcrypt_main.hpp"
#include "rv32_images.hpp"
#include "sdk/rv32_image.hpp"

namespace {

using namespace espbench;
using namespace espbench::benchmarks;
using namespace espbench::test;

std::string run_wolfcrypt_benchmark() {
    const auto device = link::start_rv32_device(build_image("wolfcrypt-benchmark.elf"));
    std::string output;
    while (output.find(kLastLine) == std::string::npos) {
        const std::string more = device->read(5min);
        if (more.empty()) throw std::runtime_error("wolfCrypt's benchmark stopped: " + output);
        output += more;
    }
    return output;
}

struct Pair {
    const char* their_title;  // A regular expression.
    const char* our_id;
    double kibibytes = 0;  // Of our row; 0 where theirs counts operations.
};

// Their hashes and MACs finish once for many blocks, which our longest message comes nearest to.
// Their ML-KEM key generation and encapsulation leave out the public key's encoding and hash.
constexpr auto kPairs = std::to_array<Pair>({
    {"AES-128-CBC-enc", "crypto.cipher.aes128-cbc.encrypt/1024", 1},
    {"AES-128-CBC-dec", "crypto.cipher.aes128-cbc.decrypt/1024", 1},
    {"AES-128-CTR", "crypto.cipher.aes128-ctr.encrypt/1024", 1},
    {"AES-128-GCM-enc", "crypto.aead.aes128-gcm.seal/1024", 1},
    {"AES-256-GCM-dec", "crypto.aead.aes256-gcm.open/1024", 1},
    {"AES-CCM-enc", "crypto.aead.aes128-ccm.seal/1024", 1},
    {"CHACHA", "crypto.cipher.chacha20.encrypt/1024", 1},
    {"CHA-POLY", "crypto.aead.chacha20-poly1305.seal/1024", 1},
    {"POLY1305", "crypto.mac.poly1305/16384", 16},
    {"SHA", "crypto.hash.sha1/16384", 16},
    {"SHA-256", "crypto.hash.sha256/16384", 16},
    {"SHA-512", "crypto.hash.sha512/16384", 16},
    {"SHA3-256", "crypto.hash.sha3-256/16384", 16},
    {"HMAC-SHA256", "crypto.mac.hmac-sha256/16384", 16},
    {"RSA +2048 +sign", "crypto.rsa.2048.sign"},
    {"RSA +2048 +verify", "crypto.rsa.2048.verify"},
    {"ECC .*SECP256R1.* key gen", "crypto.ecdh.p256.keygen"},
    {"ECDHE .*SECP256R1.* agree", "crypto.ecdh.p256.agree"},
    {"ECDSA .*SECP256R1.* sign", "crypto.ecdsa.p256.sign"},
    {"ECDSA .*SECP256R1.* verify", "crypto.ecdsa.p256.verify"},
    {"CURVE +25519 +key gen", "crypto.ecdh.x25519.keygen"},
    {"CURVE +25519 +agree", "crypto.ecdh.x25519.agree"},
    {"ED +25519 +sign", "crypto.eddsa.ed25519.sign"},
    {"ED +25519 +verify", "crypto.eddsa.ed25519.verify"},
    {"ML-KEM 768.* decap", "crypto.kem.mlkem768.decapsulate"},
});

double their_count(const std::string& output, const Pair& pair) {
    const bool is_bulk = pair.kibibytes != 0;
    const std::regex line(fmt::format("\n{} .*{}", pair.their_title,
                                      is_bulk ? " ([0-9.]+) KiB/s" : "avg ([0-9.]+) ms"));
    std::smatch match;
    if (!std::regex_search(output, match, line))
        throw std::runtime_error(fmt::format("no line '{}' in: {}", pair.their_title, output));
    const double figure = std::stod(match[1]);
    return kInstructionsPerSecond * (is_bulk ? pair.kibibytes / figure : figure / 1000);
}

bool agrees_with_wolfcrypt() {
    const std::string output = run_wolfcrypt_benchmark();
    bool all_met = true;
    for (const Pair& pair : kPairs) {
        const double ours = count(pair.our_id, "wolfssl");
        const double theirs = their_count(output, pair);
        const double percent = 100 * (ours / theirs - 1);
        all_met &= report(std::abs(percent) <= 10,
                          fmt::format("{:<42}{:>11.0f} against wolfCrypt's {:>11.0f}: {:+.1f} %",
                                      pair.our_id, ours, theirs, percent));
    }
    return all_met;
}

// Of the firmware too, if `make firmware` has built it.
bool absent_libraries_add_nothing() {
    const std::regex foreign("wolf|sodium| wc_| crypto_[a-z]+_(ed25519|chacha20|sha)");
    bool all_met = true;
    for (const std::string& image :
         {build_image("stock", ".elf"), in_project("firmware/build-esp32-on/espbench.elf")}) {
        if (!std::filesystem::exists(image)) continue;
        const Finished symbols = run({"nm", image});
        all_met &= report(symbols.status == 0 && !std::regex_search(symbols.out, foreign),
                          "no symbol of an optional library is in " + image);
    }
    return all_met;
}

}  // namespace

int main() {
    bool all_met = true;
    fmt::print("Evidence: emulated; figures are instructions\n");
    sdk::Rv32Image::of_profile("stock");
    all_met &= absent_libraries_add_nothing();
    all_met &= adapters_are_thin("bare-calls.elf");
    all_met &= agrees_with_wolfcrypt();
    fmt::print("Evidence: host\n");
    measure_within({}, 100, all_met);
    return all_met ? 0 : 1;
}
