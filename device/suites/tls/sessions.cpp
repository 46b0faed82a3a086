// A session kept across deep sleep.
#include <algorithm>

#include "suites/tls/families.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

// A TLS 1.2 session holds the server's certificate.
constexpr std::size_t kRoom = 4096;

class SavedSession {
public:
    Status set_up(Bench& bench, crypto::Provider& provider, crypto::TlsVersion version) {
        provider_ = &provider;
        client_ =
            EB_TRY(make_tls_client(bench, provider,
                                   TlsPlan::usual(version, "rsa2048")
                                       .with(&TlsPlan::resumption, TlsPlan::Resumption::ticket)));
        memory_ = EB_TRY(Buffer::zeroed(kRoom));
        return save();
    }

    Status save() {
        size_ = EB_TRY(client_->session()->save(memory_));
        return {};
    }

    Status load() {
        loaded_ = EB_TRY(provider_->load_tls_session(memory_.first(size_)));
        return {};
    }

    Status unload() {
        loaded_ = nullptr;
        return {};
    }

    // The server must resume with what was loaded.
    Status check_loaded() {
        EB_TRY(require(loaded_ != nullptr, kChecking, "no session was loaded"));
        client_->session() = std::move(loaded_);
        EB_TRY(client_->open());
        return client_->close();
    }

    Status check_saved() {
        EB_TRY(load());
        std::ranges::fill(memory_, 0);
        return check_loaded();
    }

    [[nodiscard]] double size() const { return static_cast<double>(size_); }

private:
    crypto::Provider* provider_ = nullptr;
    Owned<TlsClient> client_;
    Buffer memory_;
    std::size_t size_ = 0;
    Owned<crypto::TlsSession> loaded_;
};

Status measure_session(Bench& bench, crypto::Provider& provider, crypto::TlsVersion version,
                       bool loads) {
    SavedSession session;
    EB_TRY(session.set_up(bench, provider, version));
    if (loads) {
        EB_TRY(bench.measure({
            .operation = [&] { return session.load(); },
            .check = [&] { return session.check_loaded(); },
            .after = [&] { return session.unload(); },
        }));
    } else {
        EB_TRY(bench.measure({
            .operation = [&] { return session.save(); },
            .check = [&] { return session.check_saved(); },
        }));
    }
    bench.add_counter("session_bytes", session.size());
    return {};
}

}  // namespace

void session_cases(Catalog& catalog, crypto::Provider& provider) {
    for (const crypto::TlsVersion version : kTlsVersions) {
        for (const bool loads : {false, true}) {
            const char* action = loads ? "load" : "save";
            catalog.add(CaseId("tls.session.", name_of(version), '.', action),
                        {.role = Role::session,
                         .transport = "tls",
                         .version = name_of(version),
                         .action = action},
                        Effort::heavy, [&](Bench& bench) {
                            return measure_session(bench, provider, version, loads);
                        });
        }
    }
}

}  // namespace espbench::suites
