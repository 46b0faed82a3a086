#include "advice/check/changes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "advice/check/client.hpp"
#include "advice/check/offer.hpp"
#include "advice/check/trust.hpp"
#include "advice/check/versions.hpp"
#include "sdk/component.hpp"
#include "support/strings.hpp"

namespace espbench::advice {
namespace {

class Candidates {
    using Goal = Candidate::Goal;

public:
    Candidates(const Scene& scene, bool is_served)
        : scene_(scene),
          project_(scene.project()),
          setup_(project_.setup()),
          unproven_(is_served ? "" : " Try it with --server.") {}

    std::vector<Candidate> all() {
        add_component();
        add_build();
        add_chip();
        add_protocol();
        add_key();
        add_anchor();
        add_memory();
        return std::move(found_);
    }

private:
    void turn_on(const char* option, Improvement change, Goal goal = Goal::time) {
        change.lines = project_.lines_to_turn_on(option).value_or(change.lines);
        if (!change.lines.empty()) found_.push_back({std::move(change), goal});
    }

    void turn_off(const char* option, Improvement change, Goal goal = Goal::time) {
        if (!project_.has(option) || !project_.is_on(option)) return;
        change.lines = {project_.line_for(option, "n")};
        if (!project_.with_lines(change.lines).is_on(option))
            found_.push_back({std::move(change), goal});
    }

    void take_step(Improvement change, std::function<void(Situation&)> step,
                   Goal goal = Goal::time) {
        found_.push_back({std::move(change), goal, std::move(step)});
    }

    void add_component() {
        const auto hooks_in = [](const sdk::Project& project) {
            return std::ranges::count_if(
                sdk::kHooks, [&](std::string_view hook) { return sdk::has_hook(project, hook); });
        };
        const std::vector<std::string> lines = sdk::component_lines();
        if (!sdk::component_builds_with(project_.idf()) ||
            hooks_in(project_) == hooks_in(project_.with_lines(lines)))
            return;
        const bool is_added = hooks_in(project_) != 0;
        found_.push_back({{.topic = "component",
                           .title = is_added ? "Turn on the rest of mbedtls_tuning"
                                             : "Add the component mbedtls_tuning",
                           .lines = lines,
                           .step = is_added ? "" : sdk::kAddingComponent,
                           .price = sdk::kPriceOfComponent}});
    }

    void add_build() {
        const char* own_level = "MBEDTLS_COMPILER_OPTIMIZATION_PERF";
        const bool is_own = project_.has(own_level);
        if (setup_.optimization != "-O2") {
            found_.push_back(
                {{.topic = "level",
                  .title = is_own ? "Optimise Mbed TLS for speed" : "Optimise for speed",
                  .lines = {project_.line_for(is_own ? own_level : "COMPILER_OPTIMIZATION_PERF",
                                              "y")},
                  .price = is_own ? "Mbed TLS takes more flash."
                                  : "It holds for the whole program, which is harder to debug."}});
        }
        // The size is that which ESP-IDF's Kconfig gives.
        turn_on("MBEDTLS_ECP_FIXED_POINT_OPTIM", {.topic = "tables",
                                                  .title = "Use the curves' fixed-point tables",
                                                  .price = "About 29 kB of flash."});
        turn_on("MBEDTLS_ECP_NIST_OPTIM", {.topic = "reduction",
                                           .title = "Reduce quickly on NIST's curves",
                                           .price = "A few kB of flash."});
    }

    void add_chip() {
        const unsigned fastest = std::ranges::max(setup_.chip->clocks_mhz);
        if (setup_.cpu_mhz < fastest) {
            found_.push_back({{.topic = "clock",
                               .title = fmt::format("Run at {} MHz", fastest),
                               .lines = {project_.clock_line(fastest)},
                               .price = "More current while the chip is awake."}});
        }
        if (project_.value("ESPTOOLPY_FLASHMODE_QIO") != "y") {
            found_.push_back({{.topic = "flash",
                               .title = "Read the flash on four lines",
                               .lines = {"CONFIG_ESPTOOLPY_FLASHMODE_QIO=y"},
                               .price = "A board whose flash cannot do that does not start."}});
        }
        for (const auto& [option, unit] : std::to_array<std::pair<const char*, const char*>>(
                 {{"MBEDTLS_HARDWARE_AES", "AES"},
                  {"MBEDTLS_HARDWARE_SHA", "SHA"},
                  {"MBEDTLS_HARDWARE_ECC", "ECC"},
                  {"MBEDTLS_HARDWARE_ECDSA_VERIFY", "ECDSA"}}))
            turn_on(option, {.topic = option, .title = fmt::format("Use the {} unit", unit)});
        turn_on("MBEDTLS_HARDWARE_MPI", {.topic = "mpi", .title = "Use the RSA unit"});
        turn_off("MBEDTLS_HARDWARE_MPI",
                 {.topic = "mpi",
                  .title = "Turn the RSA unit off, since it slows curves down",
                  .price = "Signing with RSA takes several times as long."});
        turn_off("MBEDTLS_LARGE_KEY_SOFTWARE_MPI",
                 {.topic = "mpi",
                  .title = "Verify RSA signatures on the unit",
                  .price = fmt::format("A chain with a key over {} bits then fails.",
                                       setup_.chip->mpi_bits)});
    }

    // Every curve that would be agreed before it goes, unless a certificate needs it.
    void add_p256() {
        std::vector<const Curve*> needed{&kCurves[1],
                                         signing_key_type_of(scene_.path.links.back()).curve};
        for (const X509* each : parsed_in(scene_)) needed.push_back(key_type_of(each).curve);

        std::vector<std::string> groups = offer_of(scene_.situation).groups;
        groups.erase(std::ranges::find(groups, kCurves[1].openssl), groups.end());
        for (const std::string& agreed : scene_.survey.agreed.groups) {
            if (std::ranges::count(groups, agreed) == 0) groups.push_back(agreed);
        }
        Improvement change{.topic = "group", .title = ""};
        std::vector<std::string> labels;
        for (const std::string& group : groups) {
            const Curve* curve = find_curve(group);
            if (curve == nullptr || std::ranges::count(needed, curve) != 0) continue;
            labels.emplace_back(curve->label);
            change.lines.push_back(project_.line_for(curve->option, "n"));
        }
        if (labels.empty()) return;
        change.title = "Exchange keys on a quicker curve, by leaving out " + listed(labels, "and");
        change.price = fmt::format("A server that needs {} then fails.{}",
                                   labels.size() == 1 ? "it" : "one of them", unproven_);
        found_.push_back({std::move(change)});
    }

    void add_protocol() {
        add_p256();
        const char* x25519 = kCurves[0].option;
        turn_on(x25519, {.topic = "group",
                         .title = "Exchange keys on X25519",
                         .price = "A few kB of flash." + unproven_});
        if (scene_.connection().pinned != PinnedVersion::none) return;
        if (unproven_.empty() || !risks_pss(scene_)) {
            turn_on("MBEDTLS_SSL_TLS1_3_KEXM_EPHEMERAL",
                    {.topic = "version",
                     .title = "Use TLS 1.3, which saves a round trip",
                     .price = "More flash and heap, and resuming then costs a key exchange." +
                              unproven_});
        }
        turn_off(
            "MBEDTLS_SSL_PROTO_TLS1_3",
            {.topic = "version",
             .title = "Use TLS 1.2 alone",
             .price = "A round trip more, and a server with only TLS 1.3 then fails." + unproven_});
    }

    void add_key() {
        if (scene_.shown() == nullptr) return;
        const KeyType key = key_type_of(scene_.shown());
        const KeyPlace place = scene_.connection().key_place;
        if (key.curve != &kCurves[1]) {
            take_step({.topic = "key",
                       .title = fmt::format("Give the device a P-256 key, and not {}", key.label),
                       .step = "openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256",
                       .price = place == KeyPlace::ds
                                    ? "New certificates, and a key that software can read."
                                    : "A new certificate for each device."},
                      give_p256_key);
        }
        if (place != KeyPlace::software) return;
        const bool is_rsa = key.rsa_bits != 0;
        const auto lines = project_.lines_to_turn_on(is_rsa ? "ESP_TLS_USE_DS_PERIPHERAL"
                                                            : "MBEDTLS_HARDWARE_ECDSA_SIGN");
        if (!lines) return;
        take_step(
            {.topic = "key",
             .title = is_rsa ? "Sign with the Digital Signature unit" : "Sign with the ECDSA unit",
             .lines = *lines,
             .step = is_rsa ? "Set ds_data in esp_tls_cfg_t."
                            : "Set use_ecdsa_peripheral = true in esp_tls_cfg_t.",
             .price = "A key is burnt into each chip's fuses, for good."},
            [is_rsa](Situation& situation) {
                situation.connection.key_place = is_rsa ? KeyPlace::ds : KeyPlace::ecdsa;
            });
    }

    void trust(X509* authority, std::string title, std::string price, Goal goal) {
        take_step(
            {.topic = "anchor",
             .title = std::move(title),
             .step = fmt::format("Give esp-tls only {} as its CA (cert_pem).", name_of(authority)),
             .price = std::move(price)},
            [kept = shared({authority})](Situation& situation) {
                trust_only(kept->front().get(), situation);
            },
            goal);
    }

    // Nothing in a cross-signed root tells it from an intermediate, but its name or its twin.
    [[nodiscard]] bool passes_for_root(const X509* certificate) const {
        std::string name = name_of(certificate);
        std::ranges::transform(name, name.begin(), to_lower);
        const SharedChain& trusted = scene_.connection().trusted;
        return name.find("root") != std::string::npos ||
               (trusted && std::ranges::any_of(*trusted, [&](const lab::Certificate& known) {
                    return X509_subject_name_cmp(known.get(), certificate) == 0;
                }));
    }

    void add_anchor() {
        const Path& path = scene_.path;
        const Connection& connection = scene_.connection();
        const char* moving = "The device stops connecting if the server moves to another CA.";
        X509* top = path.links.back();
        if (path.links.size() > 1 && is_self_signed(top)) {
            std::vector<X509*> fewer = path.sent();
            std::erase(fewer, top);
            take_step(
                {.topic = "anchor",
                 .title = "Do not send the root, which the bundle verifies too",
                 .step = fmt::format("Take {} out of the server's chain file.", name_of(top))},
                [sent = shared(fewer)](Situation& situation) { situation.sent = sent; });
        } else if (path.links.size() > 1) {
            const bool is_root = path.links.size() > 2 && passes_for_root(top);
            const KeyType key = key_type_of(top);
            trust(top,
                  is_root ? fmt::format("Trust the {} root {} itself, and not what cross-signed it",
                                        key.curve != nullptr ? "ECDSA" : "RSA", name_of(top))
                          : fmt::format("Trust the intermediate {}", name_of(top)),
                  is_root
                      ? moving
                      : "Only if that CA is yours: a public one replaces its intermediates "
                        "without notice, and the device then stops connecting. No total counts it.",
                  Goal::time);
            found_.back().is_aside = !is_root;
        }
        if (connection.trust != Trust::pem || !path.is_trusted || connection.trusted->size() == 1)
            return;
        trust(path.anchor, fmt::format("Parse one CA, and not {}", connection.trusted->size()),
              moving, Goal::heap);
        found_.back().change.topic = "authorities";
    }

    void add_memory() {
        turn_on("MBEDTLS_DYNAMIC_BUFFER",
                {.topic = "buffers",
                 .title = "Take record buffers only as they are needed",
                 .price = "Each record of full length then needs a free block of 16.7 kB."},
                Goal::heap);
        if (scene_.is_tls13()) return;
        turn_off("MBEDTLS_SSL_KEEP_PEER_CERTIFICATE",
                 {.topic = "peer",
                  .title = "Free the server's certificates once they are verified",
                  .price = "Your code cannot read them afterwards, and it rules TLS 1.3 out."},
                 Goal::heap);
    }

    const Scene& scene_;
    const sdk::Project& project_;
    sdk::Setup setup_;
    std::string unproven_;
    std::vector<Candidate> found_;
};

}  // namespace

void Candidate::apply_to(Situation& situation) const {
    situation.add_lines(change.lines);
    if (take_step) take_step(situation);
}

std::vector<Candidate> candidates_for(const Scene& scene, bool is_served) {
    return Candidates(scene, is_served).all();
}

std::optional<Candidate> resuming(const Scene& scene) {
    const auto lines = scene.project().lines_to_turn_on("ESP_TLS_CLIENT_SESSION_TICKETS");
    if (!lines || lines->empty()) return std::nullopt;
    return Candidate{{.topic = "resumption",
                      .title = "Resume the session when connecting again",
                      .lines = *lines,
                      .step = "Keep esp_tls_get_client_session(), and give it to the next "
                              "connection as client_session.",
                      .price = "The first handshake stays as it is, and the session must outlast "
                               "deep sleep."}};
}

}  // namespace espbench::advice
