// HTTP and HTTPS through our own small client.
#include "suites/tls/families.hpp"
#include "suites/tls/requests.hpp"
#include "suites/tls/tls_client.hpp"

namespace espbench::suites {
namespace {

using Measure = Status (*)(Bench&, const Requests&);

constexpr std::array<std::uint32_t, 2> kGetSizes{1024, 65536};

class SecureClient final : public WebClient {
public:
    SecureClient(TlsClient& client, Probe& probe) : client_(client), probe_(probe) {}

    Result<http::Response> exchange(const http::Request& request, http::BodySink sink) override {
        if (!client_.is_open()) EB_TRY(client_.open_timed());
        probe_.phase("request");
        return http::exchange(client_.tls(), request, sink);
    }
    Status disconnect() override { return client_.close(); }

private:
    TlsClient& client_;
    Probe& probe_;
};

class PlainClient final : public WebClient {
public:
    PlainClient(const Server& server, Bench& bench) : server_(server), bench_(bench) {}

    Result<http::Response> exchange(const http::Request& request, http::BodySink sink) override {
        Probe& probe = bench_.probe();
        if (!tcp_) {
            tcp_ = EB_TRY(probe.waiting([&] { return server_.connect(bench_); }));
            probe.count("round_trips", 1);
        }
        probe.phase("request");
        MeteredStream stream(*tcp_, probe);
        return http::exchange(stream, request, sink);
    }
    Status disconnect() override {
        tcp_ = nullptr;
        return {};
    }

private:
    const Server& server_;
    Bench& bench_;
    Owned<Stream> tcp_;
};

// TLS 1.2 is ESP-IDF's default, and all that esp_http_client can resume. The user's server is
// taken as it is: TLS 1.2 if it has that, and otherwise TLS 1.3.
Result<Owned<TlsClient>> make_https_client(Bench& bench, crypto::Provider& provider, Reuse reuse) {
    const bool is_lab = EB_TRY(settings::get_text(setting::kServer)).empty();
    TlsPlan plan = is_lab ? TlsPlan::usual(crypto::TlsVersion::tls12, "rsa2048")
                          : TlsPlan{.version = crypto::TlsVersion::tls12};
    plan.service = LabService::https;
    if (reuse == Reuse::session) plan.resumption = TlsPlan::Resumption::ticket;
    auto client = make_tls_client(bench, provider, plan);
    if (client && !is_lab && reuse != Reuse::session) {  // Else it has connected already.
        const Status opened = (*client)->open();
        if (const Status tried = opened ? (*client)->close() : opened; !tried)
            client = tried.error();
    }
    if (client || client.error().cause != crypto::kVersionRefused) return client;
    return make_tls_client(bench, provider,
                           plan.with(&TlsPlan::version, crypto::TlsVersion::tls13));
}

Status measure_secure(Bench& bench, crypto::Provider& provider, Reuse reuse, Measure measure) {
    const auto tls = EB_TRY(make_https_client(bench, provider, reuse));
    if (reuse == Reuse::connection) {
        EB_TRY(tls->open());
        EB_TRY(tls->check_negotiation());
    }
    SecureClient client(*tls, bench.probe());
    return measure(bench, {tls->server(), client, reuse, true});
}

Status measure_plain(Bench& bench, Reuse reuse, Measure measure) {
    const Server server = EB_TRY(Server::find(bench, LabService::http, true));
    PlainClient client(server, bench);
    return measure(bench, {server, client, reuse, false});
}

}  // namespace

void https_cases(Catalog& catalog, crypto::Provider& provider) {
    for (const Reuse reuse : kEveryReuse) {
        catalog.add_sizes(CaseId("https.get.", name_of(reuse)), request_traits("get", reuse, true),
                          kGetSizes, Effort::heavy, [&](Bench& bench) {
                              return measure_secure(bench, provider, reuse, measure_gets);
                          });
    }
    for (const Reuse reuse : kEveryReuse) {
        catalog.add_sizes(
            CaseId("https.post.", name_of(reuse)), request_traits("post", reuse, true), kPostSizes,
            Effort::heavy,
            [&](Bench& bench) { return measure_secure(bench, provider, reuse, measure_posts); });
    }
    // A page of whatever size: for the user's own server.
    for (const Reuse reuse : kEveryReuse) {
        catalog.add(CaseId("https.page.", name_of(reuse)), request_traits("page", reuse, true),
                    Effort::heavy, [&](Bench& bench) {
                        return measure_secure(bench, provider, reuse, measure_gets);
                    });
    }
}

void plain_http_cases(Catalog& catalog) {
    catalog.set_needs(Needs::lab);
    for (const Reuse reuse : kPlainReuse) {
        catalog.add_sizes(CaseId("https.plain-get.", name_of(reuse)),
                          request_traits("get", reuse, false), kGetSizes, Effort::light,
                          [&](Bench& bench) { return measure_plain(bench, reuse, measure_gets); });
    }
    for (const Reuse reuse : kPlainReuse) {
        catalog.add_sizes(CaseId("https.plain-post.", name_of(reuse)),
                          request_traits("post", reuse, false), kPostSizes, Effort::light,
                          [&](Bench& bench) { return measure_plain(bench, reuse, measure_posts); });
    }
}

}  // namespace espbench::suites
