#include "ports/esp-idf/sdk_clients.hpp"

#include <array>

#include <esp_http_client.h>
#include <sdkconfig.h>

#include "ports/esp-idf/esp_tls_cases.hpp"
#include "ports/esp-idf/esp_tls_connection.hpp"
#include "ports/esp-idf/internal.hpp"
#include "suites/links/either_network.hpp"
#include "suites/sections.hpp"
#include "suites/tls/requests.hpp"

namespace espbench::port {
namespace {

using suites::Reuse;

struct Destination {
    const suites::Server& server;
    Bytes authority;  // Empty for plain HTTP.
    Reuse reuse;
};

// Our small HTTP client on an esp-tls connection.
class EspTlsClient final : public suites::WebClient {
public:
    explicit EspTlsClient(const Destination& destination) : destination_(destination) {}

    Result<http::Response> exchange(const http::Request& request, http::BodySink sink) override {
        if (connection_.handle() == nullptr) EB_TRY(connect());
        return http::exchange(connection_, request, sink);
    }

    Status disconnect() override {
#if CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS
        if (destination_.reuse == Reuse::session)
            session_.reset(esp_tls_get_client_session(connection_.handle()));
#endif
        connection_.drop();
        return {};
    }

private:
    Status connect() {
        esp_tls_cfg_t config{};
        config.cacert_buf = destination_.authority.data();
        config.cacert_bytes = destination_.authority.size();
#if CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS
        config.client_session = session_.get();
#endif
        return connection_.open(destination_.server, {.version = crypto::TlsVersion::tls12},
                                config);
    }

    Destination destination_;
#if CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS
    FreedBy<esp_tls_client_session_t, esp_tls_free_client_session> session_;
#endif
    EspTlsConnection connection_;
};

#if EB_SDK_SINCE(4, 3)
class EspHttpClient final : public suites::WebClient {
public:
    explicit EspHttpClient(const Destination& destination) : destination_(destination) {}

    Result<http::Response> exchange(const http::Request& request, http::BodySink sink) override {
        constexpr const char* kStep = "posting with esp_http_client";
        if (!client_) create(request);
        if (!client_) return out_of_memory(kStep);
        sink_ = sink;
        response_ = {};
        // First, since ESP-IDF 6.0 refuses a body that has no type yet.
        EB_TRY(check(
            esp_http_client_set_header(client_.get(), "Content-Type", "application/octet-stream"),
            kStep));
        EB_TRY(check(esp_http_client_set_post_field(client_.get(), text_of(request.body).data(),
                                                    static_cast<int>(request.body.size())),
                     kStep));
        EB_TRY(check(esp_http_client_perform(client_.get()), kStep));
        response_.status = static_cast<unsigned>(esp_http_client_get_status_code(client_.get()));
        return response_;
    }

    // A session lives in the handle, so only a new handle makes a full handshake.
    Status disconnect() override {
        if (destination_.reuse == Reuse::session)
            return check(esp_http_client_close(client_.get()), "closing");
        client_ = nullptr;
        return {};
    }

private:
    void create(const http::Request& request) {
        const settings::TextValue path(request.path);
        esp_http_client_config_t config{};
        config.host = destination_.server.name.c_str();
        config.port = destination_.server.endpoint.port;
        config.path = path.c_str();
        config.method = HTTP_METHOD_POST;
        config.timeout_ms = static_cast<int>(suites::network_timeout_ms());
        config.event_handler = on_event;
        config.user_data = this;
        config.transport_type =
            destination_.authority.empty() ? HTTP_TRANSPORT_OVER_TCP : HTTP_TRANSPORT_OVER_SSL;
        config.cert_pem = text_of(destination_.authority).data();  // With a length, it may be DER.
        config.cert_len = destination_.authority.size();
        config.tls_version = ESP_HTTP_CLIENT_TLS_VER_TLS_1_2;
#if CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS
        config.save_client_session = destination_.reuse == Reuse::session;
#endif
        client_.reset(esp_http_client_init(&config));
    }

    static esp_err_t on_event(esp_http_client_event_t* event) {
        auto* self = static_cast<EspHttpClient*>(event->user_data);
        if (event->event_id == HTTP_EVENT_ON_CONNECTED)
            turn_nagle_off(esp_http_client_get_socket(event->client));
        if (event->event_id != HTTP_EVENT_ON_DATA) return ESP_OK;
        const Bytes piece(static_cast<const std::uint8_t*>(event->data),
                          static_cast<std::size_t>(event->data_len));
        self->response_.body_size += piece.size();
        self->sink_(piece);
        return ESP_OK;
    }

    Destination destination_;
    http::BodySink sink_;
    http::Response response_;
    FreedBy<esp_http_client, esp_http_client_cleanup> client_;
};
#endif

template <class Client>
Status measure(Bench& bench, Reuse reuse, bool is_secure) {
#if !CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS
    if (reuse == Reuse::session) return unsupported("CONFIG_ESP_TLS_CLIENT_SESSION_TICKETS is off");
#endif
    // Only the lab's receipt can show what these layers negotiated.
    const suites::Server server =
        EB_TRY(suites::Server::find(bench, is_secure ? LabService::https : LabService::http, true));
    const Buffer authority =
        is_secure ? EB_TRY(suites::credential(setting::kCaPrefix, "rsa2048")) : Buffer();
    Client client({server, authority, reuse});
    return suites::measure_posts(bench, {.server = server,
                                         .client = client,
                                         .reuse = reuse,
                                         .is_secure = is_secure,
                                         .is_opaque = true});
}

Status measure_http_client([[maybe_unused]] Bench& bench, [[maybe_unused]] Reuse reuse,
                           [[maybe_unused]] bool is_secure) {
#if EB_SDK_SINCE(4, 3)
    return measure<EspHttpClient>(bench, reuse, is_secure);
#else
    return unsupported(
        "this ESP-IDF's esp_http_client cannot turn Nagle's algorithm off: it takes 5.4.4, 5.5.3 "
        "or later");
#endif
}

void add_posts(Catalog& catalog, Status (*measure_client)(Bench&, Reuse, bool),
               std::span<const Reuse> kinds, bool is_secure) {
    for (const Reuse reuse : kinds) {
        catalog.add_sizes(CaseId(is_secure ? "https.post." : "https.plain-post.", name_of(reuse)),
                          suites::request_traits("post", reuse, is_secure), suites::kPostSizes,
                          Effort::heavy,
                          [&](Bench& bench) { return measure_client(bench, reuse, is_secure); });
    }
}

void post_cases(Catalog& catalog) {
    if (suites::is_left_out("https")) return;
    catalog.set_needs(Needs::lab);
    catalog.set_provider("esp-tls");
    add_posts(catalog, measure<EspTlsClient>, suites::kEveryReuse, true);
    catalog.set_provider("esp_http_client");
    add_posts(catalog, measure_http_client, suites::kEveryReuse, true);
    add_posts(catalog, measure_http_client, suites::kPlainReuse, false);
}

void esp_tls_cases([[maybe_unused]] Catalog& catalog) {
    if constexpr (!suites::is_left_out("tls")) {
        catalog.set_needs(Needs::lab);
        catalog.set_provider("esp-tls");
        trust_cases(catalog);
        buffer_cases(catalog);
    }
}

}  // namespace

void sdk_client_cases(Catalog& catalog) {
    suites::on_either_network<post_cases>(catalog);
    suites::on_either_network<esp_tls_cases>(catalog);
}

}  // namespace espbench::port
