// Measuring HTTP requests, whichever client makes them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/bench.hpp"
#include "protocols/http/client.hpp"
#include "suites/tls/server.hpp"

namespace espbench::suites {

// What a request has from the one before it.
enum class Reuse : std::uint8_t { nothing, session, connection };

constexpr std::string_view name_of(Reuse reuse) {
    constexpr std::array<std::string_view, 3> kNames{"new", "resumed", "keepalive"};
    return kNames[static_cast<std::size_t>(reuse)];
}

constexpr Traits request_traits(std::string_view action, Reuse reuse, bool is_secure) {
    return {.role = Role::request,
            .protocol = "http",
            .transport = is_secure ? "tls" : "tcp",
            .action = action,
            .mode = name_of(reuse)};
}

inline constexpr std::array kEveryReuse{Reuse::nothing, Reuse::session, Reuse::connection};
inline constexpr std::array kPlainReuse{Reuse::nothing, Reuse::connection};
inline constexpr std::array<std::uint32_t, 2> kPostSizes{256, 4096};

class WebClient : public Interface {
public:
    // Connects first, if it is not connected.
    virtual Result<http::Response> exchange(const http::Request& request, http::BodySink sink) = 0;
    // A client made for Reuse::session keeps its session.
    virtual Status disconnect() = 0;
};

struct Requests {
    const Server& server;
    WebClient& client;
    Reuse reuse;
    bool is_secure;
    // The client cannot tell what it negotiated, so the row takes that from the lab's receipt.
    bool is_opaque = false;
};

// A GET of bench.bytes(), or of the user's path if the case has no size.
Status measure_gets(Bench& bench, const Requests& requests);
// A data logger's one reading.
Status measure_posts(Bench& bench, const Requests& requests);

}  // namespace espbench::suites
