#include "bridge/bridge.hpp"

#include <algorithm>
#include <ctime>
#include <string>

#include "core/port.hpp"
#include "core/settings.hpp"

namespace espbench::rv32 {
namespace {

constexpr Error kMalformed = failure(nullptr, "the guest's call makes no sense");

// It becomes a file's name.
Result<std::string> setting_name(std::string_view text) {
    if (!settings::is_valid_name(text)) return kMalformed;
    return std::string(text);
}

Result<Answer> load(Bytes data, MutableBytes reply) {
    const Buffer value = EB_TRY(port::load(EB_TRY(setting_name(text_of(data))).c_str()));
    const std::size_t size = std::min(value.size(), reply.size());
    std::ranges::copy(value.first(size), reply.begin());
    return Answer{.value = std::ssize(value), .size = size};
}

Result<Answer> store(Bytes data) {
    std::string_view value = text_of(data);
    const std::string name = EB_TRY(setting_name(take_until(value, '\0')));
    EB_TRY(port::store(name.c_str(), bytes_of(value)));
    return Answer{};
}

template <class Socket>
Result<Socket*> find(const std::map<std::uint32_t, Owned<Socket>>& sockets, const Call& call) {
    const auto found = sockets.find(call.socket);
    if (found == sockets.end()) return kMalformed;
    return found->second.get();
}

}  // namespace

Result<Answer> Bridge::serve(const Call& call, Bytes data, MutableBytes reply) {
    switch (call.service) {
        case Service::boot:
            streams_.clear();
            datagrams_.clear();
            return Answer{.value = build_number_};
        case Service::uptime_ms:
            return Answer{.value = static_cast<std::int64_t>(port::uptime_ms())};
        case Service::wall_time: return Answer{.value = std::time(nullptr)};
        case Service::entropy: EB_TRY(port::entropy(reply)); return Answer{.size = reply.size()};
        case Service::console_read:
            if (const auto size = port::console_read(reply, call.timeout_ms))
                return Answer{.size = *size};
            return failure(nullptr, "input has ended");
        case Service::console_write:
            port::console_write(text_of(data));
            port::console_flush();
            return Answer{};
        case Service::load: return load(data, reply);
        case Service::store: return store(data);
        default: return serve_network(call, data, reply);
    }
}

Result<Answer> Bridge::serve_network(const Call& call, Bytes data, MutableBytes reply) {
    switch (call.service) {
        case Service::resolve: {
            const std::string host(text_of(data));
            return Answer{.endpoint = EB_TRY(port::resolve(host.c_str(), call.endpoint.port))};
        }
        case Service::connect:
            streams_[++last_socket_] = EB_TRY(port::connect(call.endpoint, call.timeout_ms));
            return Answer{.value = last_socket_};
        case Service::read:
            return Answer{.size = EB_TRY(EB_TRY(find(streams_, call))->read(reply))};
        case Service::write: EB_TRY(EB_TRY(find(streams_, call))->write(data)); return Answer{};
        case Service::open_datagrams: {
            const auto& socket = datagrams_[++last_socket_] =
                EB_TRY(port::open_datagrams(call.endpoint));
            return Answer{.value = last_socket_, .endpoint = {.port = socket->port()}};
        }
        case Service::receive: {
            const auto received =
                EB_TRY(EB_TRY(find(datagrams_, call))->receive(reply, call.timeout_ms));
            return Answer{.endpoint = received.sender, .size = received.size};
        }
        case Service::send:
            EB_TRY(EB_TRY(find(datagrams_, call))->send(data, call.endpoint));
            return Answer{};
        case Service::close:
            streams_.erase(call.socket);
            datagrams_.erase(call.socket);
            return Answer{};
        default: return kMalformed;
    }
}

}  // namespace espbench::rv32
