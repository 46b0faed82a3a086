// It reads Mbed TLS's private members where an option's effect has no public call.
#define MBEDTLS_ALLOW_PRIVATE_ACCESS
#include "ports/rv32/trial/client.hpp"

#include <psa/crypto.h>

#include "crypto/mbedtls/tls_states.hpp"
#include "ports/rv32/trial/inputs.hpp"
#include "ports/rv32/trial/offer.hpp"
#include "ports/rv32/trial/verification.hpp"

// From Mbed TLS's ssl_misc.h.
extern "C" {
int mbedtls_ssl_flush_output(mbedtls_ssl_context* ssl);
int mbedtls_ssl_read_record(mbedtls_ssl_context* ssl, unsigned update_hs_digest);
void mbedtls_ssl_set_inbound_transform(mbedtls_ssl_context* ssl, mbedtls_ssl_transform* transform);
}

namespace espbench::trial {
namespace {

// The Certificate message of a client that has none is shorter.
constexpr std::size_t kShortestChainMessage = 100;

void copy_name(Name& name, std::string_view text) {
    name = {};
    text.copy(name.data(), name.size() - 1);
}

// A build that keeps no peer certificate holds only its key from here on.
void keep_only_key(mbedtls_x509_crt& chain) {
    const mbedtls_pk_context key = std::exchange(chain.pk, {});
    mbedtls_x509_crt_free(&chain);
    chain.pk = key;
}

}  // namespace

int Client::send(void* self, const unsigned char* data, std::size_t size) {
    static_cast<Client*>(self)->wire_.send({data, size});
    return static_cast<int>(size);
}

int Client::receive(void* self, unsigned char* buffer, std::size_t size) {
    Client& client = *static_cast<Client*>(self);
    if (client.ssl_->badmac_seen_or_in_hsfraglen != 0) client.report_.saw_split_message = true;
    return static_cast<int>(client.wire_.receive({buffer, size}));
}

bool Client::succeeds(int code, const char* phase) {
    if (code == 0) return true;
    report_.code = code;
    copy_name(report_.failed_in, phase);
    report_.flags = mbedtls_ssl_get_verify_result(ssl_);
    report_.timed_out = wire_.timed_out;
    if (code == MBEDTLS_ERR_SSL_FATAL_ALERT_MESSAGE) report_.alert = ssl_->in_msg[1];
    return false;
}

bool Client::set_up() {
    const Inputs& given = inputs();
    probe_.phase(kParsingAuthorities);
    int code = given.plan.has_tls13 ? psa_crypto_init() : 0;
    if (code == 0)
        code = mbedtls_ctr_drbg_seed(random_, mbedtls_entropy_func, entropy_, nullptr, 0);
    if (code == 0) {
        code =
            mbedtls_ssl_config_defaults(config_, MBEDTLS_SSL_IS_CLIENT,
                                        MBEDTLS_SSL_TRANSPORT_STREAM, MBEDTLS_SSL_PRESET_DEFAULT);
    }
    if (code == 0) code = apply_offer(config_);
    if (code == 0)
        code =
            mbedtls_ssl_set_hostname(ssl_, is_given(given.name) ? c_string(given.name) : nullptr);
    if (!succeeds(code, kTakingBuffers) || !load_credentials()) return false;
    mbedtls_ssl_conf_rng(config_, mbedtls_ctr_drbg_random, random_);
    mbedtls_ssl_set_bio(ssl_, this, send, receive, nullptr);
    probe_.phase(kTakingBuffers);
    return succeeds(mbedtls_ssl_setup(ssl_, config_), kTakingBuffers);
}

// As for esp-tls, a file is good if any of its certificates can be parsed.
bool Client::load_credentials() {
    const Inputs& given = inputs();
    mbedtls_ssl_conf_ca_chain(config_, authorities_, nullptr);
    mbedtls_ssl_conf_verify(config_, on_verified, nullptr);
    if (is_given(given.authorities)) {
        const int skipped = mbedtls_x509_crt_parse(authorities_, given.authorities.data(),
                                                   given.authorities.size());
        if (!succeeds(std::min(skipped, 0), kParsingAuthorities)) return false;
    }
    if (!is_given(given.own_certificate)) return true;
    probe_.phase(kParsingOwnChain);
    const auto add = [&](const Buffer& pem) {
        return mbedtls_x509_crt_parse(own_chain_, pem.data(), pem.size());
    };
    if (!succeeds(add(given.own_certificate), kParsingOwnChain)) return false;
    if (is_given(given.own_issuers)) add(given.own_issuers);
    probe_.phase(kParsingOwnKey);
    return succeeds(mbedtls_pk_parse_key(own_key_, given.own_key.data(), given.own_key.size(),
                                         nullptr, 0, mbedtls_ctr_drbg_random, random_),
                    kParsingOwnKey) &&
           succeeds(mbedtls_ssl_conf_own_cert(config_, own_chain_, own_key_), kParsingOwnKey);
}

bool Client::shake_hands(const mbedtls_ssl_session* session) {
    if (session != nullptr && mbedtls_ssl_set_session(ssl_, session) != 0) return false;
    while (mbedtls_ssl_is_handshake_over(ssl_) == 0) {
        if (session != nullptr && ssl_->state == MBEDTLS_SSL_SERVER_CERTIFICATE) return false;
        const char* phase = crypto::mbed::state_name(*ssl_, has_sent_certificate_);
        if (!succeeds(step(phase), phase)) return false;
        if (has_sent_certificate_ && inputs().plan.own_key_is_false)
            return hear_verdict_on_certificate();
    }
    report_.agreed_on_protocol = mbedtls_ssl_get_alpn_protocol(ssl_) != nullptr;
    mbedtls_x509_crt*& peer = ssl_->session->peer_cert;
    if (!inputs().plan.keeps_peer_certificate && peer != nullptr) {
        mbedtls_x509_crt_free(peer);
        std::free(std::exchange(peer, nullptr));
    }
    return true;
}

int Client::step(const char* phase) {
    const int state = ssl_->state;
    const bool is_tls13 = ssl_->tls_version == MBEDTLS_SSL_VERSION_TLS1_3;
    const int signed_state =
        is_tls13 ? MBEDTLS_SSL_CERTIFICATE_VERIFY : MBEDTLS_SSL_SERVER_KEY_EXCHANGE;
    forgive_signatures(inputs().plan.server_key_is_false && state == signed_state);
    probe_.phase(phase);
    const std::uint32_t sent_before = wire_.sent + ssl_->out_left;
    const int code = mbedtls_ssl_handshake_step(ssl_);

    const std::uint32_t record = wire_.take_longest_record();
    if (report_.step_count < report_.steps.size()) {
        Step& noted = report_.steps[report_.step_count++];
        copy_name(noted.name, phase);
        noted.record = record;
    }
    report_.saw_dummy_record = wire_.saw_single_byte;
    if (code != 0) return code == MBEDTLS_ERR_SSL_WANT_READ ? 0 : code;
    has_sent_certificate_ |= state == MBEDTLS_SSL_CLIENT_CERTIFICATE &&
                             wire_.sent + ssl_->out_left - sent_before > kShortestChainMessage;
    free_early(state);
    return 0;
}

void Client::free_early(int finished_state) {
    const Plan& plan = inputs().plan;
    if (finished_state == MBEDTLS_SSL_SERVER_CERTIFICATE) {
        if (plan.frees_authorities) mbedtls_x509_crt_free(authorities_);
        if (!plan.keeps_peer_certificate) keep_only_key(*ssl_->session_negotiate->peer_cert);
    }
    if (finished_state == MBEDTLS_SSL_CERTIFICATE_VERIFY && plan.frees_own_key)
        mbedtls_pk_free(own_key_);
}

// A server reads the certificate first, so a fatal alert is about that.
bool Client::hear_verdict_on_certificate() {
    report_.stopped_before_signing = true;
    mbedtls_ssl_flush_output(ssl_);
    mbedtls_ssl_send_alert_message(ssl_, MBEDTLS_SSL_ALERT_LEVEL_WARNING,
                                   MBEDTLS_SSL_ALERT_MSG_CLOSE_NOTIFY);
    if (ssl_->tls_version == MBEDTLS_SSL_VERSION_TLS1_3)
        mbedtls_ssl_set_inbound_transform(ssl_, ssl_->transform_application);
    const int code = mbedtls_ssl_read_record(ssl_, 0);
    if (code == MBEDTLS_ERR_SSL_FATAL_ALERT_MESSAGE &&
        ssl_->in_msg[1] != MBEDTLS_SSL_ALERT_MSG_UNEXPECTED_MESSAGE)
        succeeds(code, kClosing);
    return false;
}

bool Client::close(mbedtls_ssl_session* session) {
    const auto keep_session = [&] {
        if (!report_.got_session) report_.got_session = mbedtls_ssl_get_session(ssl_, session) == 0;
    };
    mbedtls_ssl_close_notify(ssl_);
    if (ssl_->tls_version == MBEDTLS_SSL_VERSION_TLS1_2) {
        keep_session();
        return true;
    }
    // A server that talks on and on has said all that matters after this many.
    constexpr int kMostReads = 16;
    for (int reads = 0; reads < kMostReads; ++reads) {
        std::array<unsigned char, 512> unwanted{};
        const int code = mbedtls_ssl_read(ssl_, unwanted.data(), unwanted.size());
        // The last two are of a ticket that is too long for the input buffer.
        if (code == MBEDTLS_ERR_SSL_FATAL_ALERT_MESSAGE || code == MBEDTLS_ERR_SSL_BAD_INPUT_DATA ||
            code == MBEDTLS_ERR_SSL_INVALID_RECORD)
            return succeeds(code, kClosing);
        if (code == MBEDTLS_ERR_SSL_RECEIVED_NEW_SESSION_TICKET) keep_session();
        if (code != MBEDTLS_ERR_SSL_WANT_READ) break;
    }
    return true;
}

}  // namespace espbench::trial
