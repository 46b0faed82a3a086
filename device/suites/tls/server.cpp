#include "suites/tls/server.hpp"

namespace espbench::suites {

Result<Server> Server::find(Bench& bench, LabService service, bool needs_lab) {
    const std::optional<Peer> users =
        needs_lab ? std::nullopt : EB_TRY(find_peer(setting::kServer));
    if (!users) {
        const Lab lab = EB_TRY(Lab::find(bench));
        return Server{lab.endpoint(service), settings::TextValue(lab.host()), lab};
    }
    const settings::TextValue name = EB_TRY(settings::get_text(setting::kServerName));
    bench.probe().note("server", users->host, ':', users->endpoint.port);
    return Server{users->endpoint, name.empty() ? users->host : name, std::nullopt};
}

Result<Owned<Stream>> Server::connect(Bench& bench) const {
    auto stream = port::connect(endpoint, network_timeout_ms());
    if (!stream && stream.error().kind != Error::Kind::out_of_memory) {
        bench.explanation().print("tried ", format_address(endpoint), ", port ", endpoint.port);
    }
    return stream;
}

}  // namespace espbench::suites
