// What the tool tells the trial client of `espbench check` (ports/rv32/trial), and what it hears
// back. Both ends are little-endian, and lay these out alike because no member is over four bytes.
#pragma once

#include <array>
#include <cstdint>

namespace espbench::trial {

// The stored values that the client loads. Certificates are PEM, as a device has them.
inline constexpr const char* kPlan = "plan";
inline constexpr const char* kHost = "host";
inline constexpr const char* kName = "name";
inline constexpr const char* kProtocols = "alpn";       // Each ends in a zero.
inline constexpr const char* kAbsentSuites = "absent";  // Parts of their names, which end in '$'.
inline constexpr const char* kAuthorities = "ca";
inline constexpr const char* kBundle = "bundle";  // For each CA its name and its key, in DER.
inline constexpr const char* kOwnCertificate = "certificate";
inline constexpr const char* kOwnIssuers = "issuers";
inline constexpr const char* kOwnKey = "key";
// A certificate's signature that is verified for its cost, and then counts as right.
inline constexpr const char* kForgivenSignature = "signature";
// The one that it stores.
inline constexpr const char* kReport = "report";

// Numbers of the wire, up to the first 0.
using Numbers = std::array<std::uint16_t, 16>;

// From RFC 5246 §7.4.1.4.1, where each is a half of a signature algorithm's number.
enum class Hash : std::uint8_t { sha1 = 2, sha256 = 4, sha384 = 5, sha512 = 6 };
enum class Signer : std::uint8_t { rsa = 1, ecdsa = 3 };

constexpr std::uint16_t bit_of(auto member) {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(member));
}

struct Plan {
    std::uint32_t input_length = 0;
    std::uint32_t output_length = 0;
    std::uint32_t forgiven_flags = 0;  // Of a certificate's verification.
    std::uint16_t port = 0;
    bool has_tls12 = false;
    bool has_tls13 = false;
    Numbers groups{};
    Numbers signatures{};

    // What is compiled out.
    Numbers absent_curves{};
    std::uint16_t absent_hashes = 0;
    std::uint16_t absent_signers = 0;
    bool checks_dates = false;
    bool reduces_fast = false;  // MBEDTLS_ECP_NIST_OPTIM.
    bool keeps_peer_certificate = false;
    bool uses_tickets = false;
    bool frees_authorities = false;  // These two are options of the dynamic buffers.
    bool frees_own_key = false;

    bool uses_bundle = false;
    bool server_key_is_false = false;  // The server's signature is then forgiven too.
    // The server gets the certificate, and then a goodbye in place of a signature that is false.
    bool own_key_is_false = false;
    bool tries_resuming = false;

    // Those of the component mbedtls_tuning.
    struct {
        bool p256 = false;
        bool p384 = false;
        bool rsa = false;
        bool x25519 = false;
    } hooks{};
    std::array<bool, 2> unused{};
};

using Name = std::array<char, 64>;

// A state of the handshake, by its phase's name.
struct Step {
    Name name{};
    std::uint32_t record = 0;  // The longest that it read, or else the last one before it.
};

// The phases before the handshake's own.
inline constexpr const char* kParsingAuthorities = "set_up";  // As the cases call it.
inline constexpr const char* kParsingOwnChain = "parsing_own_certificate";
inline constexpr const char* kParsingOwnKey = "parsing_own_key";
inline constexpr const char* kTakingBuffers = "taking_buffers";
// These are in no operation.
inline constexpr const char* kConnecting = "connecting";
inline constexpr const char* kClosing = "closing";

struct Report {
    std::int32_t code = 0;  // Mbed TLS's, or 0.
    Name failed_in{};
    std::uint32_t flags = 0;
    std::uint32_t context_size = 0;  // What esp-tls allocates itself.
    std::uint32_t step_count = 0;
    std::array<Step, 32> steps{};
    std::uint8_t alert = 0;  // The fatal one that the server sent, if any.
    bool timed_out = false;
    bool saw_split_message = false;
    bool saw_dummy_record = false;    // One of a single byte, as ChangeCipherSpec is.
    bool agreed_on_protocol = false;  // ALPN.
    bool stopped_before_signing = false;
    bool got_session = false;
    bool resumed = false;
};

static_assert(sizeof(Plan) == 132 && sizeof(Report) == 2264);

}  // namespace espbench::trial
