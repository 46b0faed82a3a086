#pragma once

#include "core/bench.hpp"
#include "crypto/provider.hpp"
#include "suites/tls/plan.hpp"
#include "suites/tls/server.hpp"
#include "suites/tls/tls_link.hpp"

namespace espbench::suites {

// Makes the connections of one case, one after another, and holds each to the case's plan.
class TlsClient {
public:
    // Finds the server, loads the credentials and, for a plan that resumes, gets a session.
    Status set_up(Bench& bench, crypto::Provider& provider, const TlsPlan& plan);

    Status connect();
    Status handshake();
    Status open();  // Both.
    // Both, inside an operation: connecting then counts as waiting, and as a round trip.
    Status open_timed();
    // Opens and checks the one connection of a case that measures a stream of records.
    Status open_unmetered();
    // Whether the wire shows what the plan asked for. It also records that in the row.
    Status check_negotiation();
    // Whether data gets there and back. Only the lab's echo services can tell.
    Status check_echo();
    // Checks the negotiation, closes, and keeps any newer session.
    Status close();
    // The same, for a server that closes first and may reset a connection that is written to.
    Status await_close();

    // The open connection, for the caller to keep.
    Owned<TlsLink> release() { return std::move(link_); }
    [[nodiscard]] bool is_open() const { return link_ != nullptr; }
    crypto::TlsConnection& tls() { return link_->tls(); }
    [[nodiscard]] const Server& server() const { return server_; }
    Owned<crypto::TlsSession>& session() { return session_; }

    // Measures, and then adds the counter "lab_us": what each handshake cost the lab itself.
    Status measure(const Steps& steps);

private:
    Status load_credentials();
    Status prepare_to_resume();
    Status keep_session_and_drop();
    Status survey_users_server();
    [[nodiscard]] crypto::TlsOptions options() const;
    [[nodiscard]] Status judge(const tls::Negotiated& wire) const;
    void record(const tls::Negotiated& wire);

    Bench* bench_ = nullptr;
    crypto::Provider* provider_ = nullptr;
    TlsPlan plan_;
    Server server_;
    Buffer trusted_;
    Buffer own_chain_;
    Buffer own_key_;
    Buffer psk_;
    Owned<crypto::TlsSession> session_;
    // Where the device serves, the lab holds the session, under this name.
    Owned<crypto::TlsSessionStore> session_store_;
    Text<8> session_name_;
    bool lab_has_session_ = false;
    bool offered_session_ = false;
    Owned<TlsLink> link_;
};

// On the heap, because it is large for a task's stack.
inline Result<Owned<TlsClient>> make_tls_client(Bench& bench, crypto::Provider& provider,
                                                const TlsPlan& plan) {
    return make_set_up<TlsClient>(bench, provider, plan);
}

}  // namespace espbench::suites
