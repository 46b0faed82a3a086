#include "advice/check/rehearsal.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "advice/check/dynamic_buffers.hpp"
#include "advice/check/offer.hpp"
#include "lab/addresses.hpp"
#include "lab/stand_in.hpp"
#include "model/builds.hpp"
#include "runner/recording.hpp"
#include "sdk/component.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::advice {
namespace {

// A longer one takes minutes to make.
constexpr unsigned kLongestStandInKey = 4096;

void set_absences(const sdk::Project& project, trial::Plan& plan) {
    auto* absent = plan.absent_curves.begin();
    for (const Curve& curve : kCurves) {
        if (!project.is_on(curve.option)) *absent++ = curve.tls_number;
    }
    // A certificate on one of these is refused if it is needed, and else only has to be parsed.
    for (const auto& [size, number] : std::to_array<std::pair<const char*, std::uint16_t>>(
             {{"192K1", 18}, {"192R1", 19}, {"224K1", 20}, {"224R1", 21}, {"256K1", 22}})) {
        if (!project.is_on(fmt::format("MBEDTLS_ECP_DP_SECP{}_ENABLED", size))) *absent++ = number;
    }
    const auto unless = [&](const char* option, auto member) {
        return project.is_on(option) ? 0U : trial::bit_of(member);
    };
    plan.absent_hashes =
        static_cast<std::uint16_t>(unless("MBEDTLS_SHA1_C", trial::Hash::sha1) |
                                   unless("MBEDTLS_SHA384_C", trial::Hash::sha384) |
                                   unless("MBEDTLS_SHA512_C", trial::Hash::sha512));
    plan.absent_signers =
        static_cast<std::uint16_t>(unless("MBEDTLS_ECDSA_C", trial::Signer::ecdsa) |
                                   unless("MBEDTLS_RSA_C", trial::Signer::rsa));
}

trial::Plan plan_of(const Scene& scene) {
    const sdk::Project& project = scene.project();
    trial::Plan plan{
        .input_length = project.number(project.buffer_option("IN")),
        .output_length = project.number(project.buffer_option("OUT")),
        .forgiven_flags = scene.situation.forgiven_flags,
        .checks_dates = project.is_on("MBEDTLS_HAVE_TIME_DATE"),
        .reduces_fast = project.is_on("MBEDTLS_ECP_NIST_OPTIM"),
        .keeps_peer_certificate = project.is_on("MBEDTLS_SSL_KEEP_PEER_CERTIFICATE"),
        .uses_tickets = project.is_on("MBEDTLS_CLIENT_SSL_SESSION_TICKETS"),
        .frees_authorities = frees_authorities_early(scene),
        .frees_own_key = project.is_on("MBEDTLS_DYNAMIC_FREE_CONFIG_DATA") && !scene.is_tls13(),
        .uses_bundle = scene.situation.trusts_by_last_issuer(),
        .hooks = {sdk::has_hook(project, "P256_VERIFY"), sdk::has_hook(project, "P384_VERIFY"),
                  sdk::has_hook(project, "RSA_VERIFY"), sdk::has_hook(project, "X25519")}};
    set_absences(project, plan);
    return plan;
}

std::string entry_for(const X509* root) {
    return lab::to_der(X509_get_subject_name(root)) + lab::public_key_der(root);
}

// A bundle that takes cross-signed chains gives Mbed TLS the issuer of each link, as it is asked.
std::vector<X509*> issuers_among(const lab::Chain& bundle, const lab::Chain& sent) {
    std::vector<X509*> issuers;
    for (const lab::Certificate& root : bundle) {
        if (std::ranges::any_of(sent, [&](const lab::Certificate& link) {
                return X509_NAME_cmp(X509_get_issuer_name(link.get()),
                                     X509_get_subject_name(root.get())) == 0;
            }))
            issuers.push_back(root.get());
    }
    return issuers;
}

void set_trust(const Scene& scene, runner::TrialInputs& inputs) {
    const SharedChain& trusted = scene.connection().trusted;
    X509* anchor = scene.path.anchor;
    if (const SharedChain& idle = scene.situation.idle_authorities)
        inputs[trial::kAuthorities] = lab::to_pem(*idle);
    if (scene.situation.trusts_by_last_issuer()) {
        std::string& bundle = inputs[trial::kBundle];
        if (anchor != nullptr) bundle = entry_for(anchor);
        for (const lab::Certificate& root : *trusted) bundle += entry_for(root.get());
    } else if (trusted) {
        inputs[trial::kAuthorities] =
            lab::to_pem(scene.connection().trust == Trust::pem
                            ? *trusted
                            : *shared(issuers_among(*trusted, *scene.survey.chain)));
    } else if (anchor != nullptr) {
        inputs[trial::kAuthorities] += lab::to_pem(*shared({anchor}));
    } else {
        const ASN1_BIT_STRING* signature = nullptr;
        X509_get0_signature(&signature, nullptr, scene.path.links.back());
        inputs[trial::kForgivenSignature].assign(signature->data,
                                                 signature->data + signature->length);
    }
}

void set_own_certificate(const Connection& connection, runner::TrialInputs& inputs) {
    std::vector<X509*> issuers;
    for (const lab::Certificate& each : std::span(*connection.client).subspan(1))
        issuers.push_back(each.get());
    X509* own = connection.client->front().get();
    inputs[trial::kOwnCertificate] = lab::to_pem(*shared({own}));
    if (!issuers.empty()) inputs[trial::kOwnIssuers] = lab::to_pem(*shared(issuers));
    inputs[trial::kOwnKey] = connection.client_key;
    if (!connection.client_key.empty()) return;
    const KeyType type = key_type_of(own);
    if (type.rsa_bits > kLongestStandInKey)
        throw NoRehearsal(
            fmt::format("no key as long as {} is made: give --client-key", type.label));
    inputs[trial::kOwnKey] =
        lab::to_pem(lab::stand_in_key(type.is_usable() ? type.name() : "p256").get());
}

// Nobody has a stand-in's true key. It can sign with a false one, and has no need to check the
// client's signature: it is shown the client's certificate with the key that does the signing.
void suit_to_stand_in(const Scene& scene, runner::TrialInputs& inputs) {
    if (scene.shown() == nullptr || !scene.connection().client_key.empty()) return;
    const lab::PrivateKey key = lab::stand_in_key(key_type_of(scene.shown()).name());
    inputs[trial::kOwnCertificate] =
        lab::to_pem(*shared({lab::with_key(scene.shown(), key.get()).get()}));
}

std::string description_of(const lab::Survey& survey) {
    return fmt::format(
        "{} {} {} {} {}", lab::to_der(*survey.chain), fmt::join(survey.agreed.tls12_suites, ""),
        fmt::join(survey.agreed.tls13_suites, ""), fmt::join(survey.agreed.groups, ""),
        survey.request ? std::ssize(survey.request->authorities) : -1);
}

std::unique_ptr<lab::StandIn> stand_in_for(const Scene& scene) {
    lab::Offer offer = scene.survey.agreed;
    // In TLS 1.2 OpenSSL takes a client's key only on a curve that is among its groups.
    const Curve* curve = scene.shown() != nullptr ? key_type_of(scene.shown()).curve : nullptr;
    if (curve != nullptr && !scene.is_tls13() &&
        std::ranges::count(offer.groups, curve->openssl) == 0)
        offer.groups.emplace_back(curve->openssl);
    lab::Identity identity{{}, lab::false_key_for(scene.path.leaf())};
    for (const lab::Certificate& sent : *scene.survey.chain)
        identity.chain.push_back(lab::share(sent.get()));
    return std::make_unique<lab::StandIn>(identity, offer, scene.survey.request);
}

// With the RSA key exchange a false key cannot read the client's secret, and the stand-in says so
// when all of the client's work is done.
void forgive_lost_secret(trial::Report& report, const Scene& scene) {
    const std::string_view last = report.failed_in.data();
    const bool has_rsa_exchange =
        !scene.is_tls13() &&
        scene.survey.agreed.tls12_suites.front().find("DHE") == std::string::npos;
    if (has_rsa_exchange && (last == "change_cipher_spec" || last == "new_session_ticket"))
        report.code = 0;
}

}  // namespace

Stage::Image Stage::image_for(const sdk::TrialBuild& build) {
    const std::scoped_lock lock(images_mutex_);
    Image& image = images_[build];
    try {
        if (!image) image = runner::load_image(sdk::trial_image(build));
    } catch (const std::runtime_error& obstacle) {
        throw NoRehearsal(obstacle.what());
    }
    return image;
}

const runner::Trial& Stage::play(const Scene& scene, const std::optional<HostAndPort>& server,
                                 bool tries_resuming) {
    const Connection& connection = scene.connection();
    trial::Plan plan = plan_of(scene);
    plan.server_key_is_false = !server;
    plan.own_key_is_false = server && connection.client_key.empty();
    plan.tries_resuming = tries_resuming;
    runner::TrialInputs inputs{{trial::kName, connection.greeting.name}};
    set_offer(scene, plan, inputs[trial::kAbsentSuites]);
    for (const std::string& protocol : connection.greeting.protocols)
        inputs[trial::kProtocols] += protocol + '\0';
    set_trust(scene, inputs);
    if (connection.client) set_own_certificate(connection, inputs);

    const sdk::TrialBuild build = model::trial_build(scene.project());
    runner::TrialInputs key = inputs;
    key[trial::kPlan].assign(reinterpret_cast<const char*>(&plan), sizeof plan);
    key[trial::kHost] = server ? server->host : description_of(scene.survey);

    const auto run = [=, this]() mutable {
        const Image image = image_for(build);
        if (inputs.contains(trial::kForgivenSignature)) {
            const KeyType type = scene.path.signing_keys().back();
            const lab::Certificate root = lab::invent_issuer_of(
                scene.path.links.back(), type.is_usable() ? type.name() : "p256");
            inputs[trial::kAuthorities] += lab::to_pem(*shared({root.get()}));
        }
        const auto stand_in = server ? nullptr : stand_in_for(scene);
        if (stand_in) suit_to_stand_in(scene, inputs);
        inputs[trial::kHost] = server ? server->host : lab::kLoopback;
        plan.port = server ? server->port : stand_in->port();
        try {
            runner::Trial outcome = runner::run_trial(image, plan, inputs);
            if (stand_in) forgive_lost_secret(outcome.report, scene);
            return outcome;
        } catch (const RunAborted& cause) {
            if (os::interrupted()) throw;
            throw NoRehearsal(cause.what());
        }
    };
    std::unique_lock lock(trials_mutex_);
    auto& trial = trials_[{build, std::move(key)}];
    if (!trial.valid()) trial = std::async(std::launch::deferred, run).share();
    const auto own = trial;
    lock.unlock();
    return own.get();
}

}  // namespace espbench::advice
