// All that decides how one handshake goes. The user's own is the first; fixes and advice make more.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "advice/check/path.hpp"
#include "advice/check/verdict.hpp"
#include "lab/survey.hpp"

namespace espbench::advice {

// What signs for the device: its CPU, the Digital Signature unit, or the ECDSA unit.
enum class KeyPlace : std::uint8_t { software, ds, ecdsa };

// esp-tls's tls_version.
enum class PinnedVersion : std::uint8_t { none, tls12, tls13 };

// What the device's code asks of esp-tls.
struct Connection {
    lab::Greeting greeting{};  // With no name, none is checked.
    Trust trust = Trust::pem;
    SharedChain trusted{};  // If null, the chain is trusted whatever it leads to.
    SharedChain client{};
    std::string client_key{};  // PEM. If empty, another key of its type stands in.
    KeyPlace key_place = KeyPlace::software;
    PinnedVersion pinned = PinnedVersion::none;
};

struct Situation {
    sdk::Project project;
    Connection connection;
    std::vector<std::string> added_lines{};  // Those of `project` that are not the user's.
    SharedChain idle_authorities{};  // They are parsed too, and the chain leads to none of them.

    // What is supposed of the server, or forgiven it.
    SharedChain sent{};
    bool lists_no_authorities = false;
    std::uint32_t forgiven_flags = 0;
    bool is_supposed = false;  // The real server cannot show it, so only a stand-in is asked.

    void add_lines(const std::vector<std::string>& lines);
    [[nodiscard]] bool offers_tls12() const;
    [[nodiscard]] bool offers_tls13() const;
    // Whether only the issuer of the chain's last certificate is looked up.
    [[nodiscard]] bool trusts_by_last_issuer() const;
};

// A situation, and what the server makes of it.
struct Scene {
    Scene(Situation given, lab::Survey answer);

    Situation situation;
    lab::Survey survey;
    Path path;

    [[nodiscard]] const sdk::Project& project() const { return situation.project; }
    [[nodiscard]] const Connection& connection() const { return situation.connection; }
    [[nodiscard]] bool is_tls13() const { return !survey.agreed.tls13_suites.empty(); }
    // The device's certificate, if it has one and is asked for it.
    [[nodiscard]] X509* shown() const;
};

// Why a handshake fails.
struct Obstacle {
    Reason reason;
    // Does what its fix says. Empty where we cannot tell what would follow.
    std::function<void(Situation&)> mend{};
    // Mbed TLS 2 still has TLS 1.0 and 1.1, more curves, and a wider profile for certificates.
    bool version2_may_pass = false;
};
using Obstacles = std::vector<Obstacle>;

inline void keep_in_software(Situation& situation) {
    situation.connection.key_place = KeyPlace::software;
}

// The phase in which the device signs.
inline constexpr const char* kSigning = "client_certificate_verify";

// For reasons or obstacles.
template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

// A "no" whose fix is to set those lines.
Obstacle to_be_set(std::string topic, std::string text, const std::vector<std::string>& lines);
// The same for an option, or with the fix `otherwise` if it cannot be turned on.
Obstacle to_be_turned_on(std::string topic, std::string text, const sdk::Project& project,
                         std::string_view option, std::string otherwise = "");

}  // namespace espbench::advice
