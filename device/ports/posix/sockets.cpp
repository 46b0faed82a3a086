// The network on BSD sockets, which Linux and ESP-IDF's lwIP both have.
#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/network.hpp"
#include "core/port.hpp"

namespace espbench::port {
namespace {

Error system_error(const char* step, int code = errno) {
    if (code == ENOMEM || code == ENOBUFS)
        return {step, "out of memory", code, Error::Kind::out_of_memory};
    if (code == ENFILE || code == EMFILE)
        return {step, "out of sockets", code, Error::Kind::out_of_memory};
    // Both C libraries return static text for the codes that they know.
    return failure(step, std::strerror(code), code);  // NOLINT(concurrency-mt-unsafe)
}

sockaddr_in to_address(const Endpoint& endpoint) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(endpoint.port);
    std::memcpy(&address.sin_addr, endpoint.address.data(), endpoint.address.size());
    return address;
}

Endpoint to_endpoint(const sockaddr_in& address) {
    Endpoint endpoint{.port = ntohs(address.sin_port)};
    std::memcpy(endpoint.address.data(), &address.sin_addr, endpoint.address.size());
    return endpoint;
}

sockaddr* generic(sockaddr_in& address) {
    return reinterpret_cast<sockaddr*>(&address);
}

// As opened it never blocks, except in wait().
class Socket {
public:
    static Result<Socket> open(int type) {
        Socket socket(::socket(AF_INET, type, 0));
        if (socket.get() < 0 || fcntl(socket.get(), F_SETFL, O_NONBLOCK) != 0) {
            return system_error("opening a socket");
        }
        return socket;
    }

    Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    Socket& operator=(Socket&&) = delete;
    ~Socket() {
        if (descriptor_ >= 0) close(descriptor_);
    }

    [[nodiscard]] int get() const { return descriptor_; }

    Status wait(short event, std::uint32_t timeout_ms, const char* step) const {
        pollfd watched{descriptor_, event, 0};
        const int ready = poll(&watched, 1, static_cast<int>(timeout_ms));
        if (ready == 0) return timed_out(step);
        if (ready < 0 && errno != EINTR) return system_error(step);
        return {};
    }

    // Repeats a call that would block until it succeeds, fails or runs out of time.
    Result<std::size_t> retry(short event, std::uint32_t timeout_ms, const char* step,
                              const auto& call) const {
        for (std::uint64_t deadline = 0;;) {
            const auto count = call();
            if (count >= 0) return static_cast<std::size_t>(count);
            if (errno != EAGAIN && errno != EINTR) return system_error(step);
            const std::uint64_t now = uptime_ms();
            if (deadline == 0) deadline = now + timeout_ms;
            if (now >= deadline) return timed_out(step);
            EB_TRY(wait(event, static_cast<std::uint32_t>(deadline - now), step));
        }
    }

private:
    explicit Socket(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

class TcpStream final : public Stream {
public:
    TcpStream(Socket socket, std::uint32_t timeout_ms)
        : socket_(std::move(socket)), timeout_ms_(timeout_ms) {}

    Result<std::size_t> read(MutableBytes buffer) override {
        return socket_.retry(POLLIN, timeout_ms_, "receiving",
                             [&] { return recv(socket_.get(), buffer.data(), buffer.size(), 0); });
    }

    Status write(Bytes data) override {
        while (!data.empty()) {
            data = data.subspan(EB_TRY(socket_.retry(POLLOUT, timeout_ms_, "sending", [&] {
                return send(socket_.get(), data.data(), data.size(), MSG_NOSIGNAL);
            })));
        }
        return {};
    }

private:
    Socket socket_;
    std::uint32_t timeout_ms_;
};

class UdpSocket final : public DatagramSocket {
public:
    explicit UdpSocket(Socket socket) : socket_(std::move(socket)) {}

    [[nodiscard]] std::uint16_t port() const override {
        sockaddr_in address{};
        socklen_t size = sizeof address;
        getsockname(socket_.get(), generic(address), &size);
        return to_endpoint(address).port;
    }

    // It waits inside recvfrom(): one call where poll() makes three, and ESP-IDF's poll()
    // allocates.
    Result<Received> receive(MutableBytes buffer, std::uint32_t timeout_ms) override {
        if (timeout_ms != 0 && timeout_ms != timeout_ms_) EB_TRY(set_timeout(timeout_ms));
        for (sockaddr_in sender{};;) {
            socklen_t length = sizeof sender;
            const auto size =
                recvfrom(socket_.get(), buffer.data(), buffer.size(),
                         timeout_ms == 0 ? MSG_DONTWAIT : 0, generic(sender), &length);
            if (size >= 0) return Received{static_cast<std::size_t>(size), to_endpoint(sender)};
            if (errno == EAGAIN) return timed_out("receiving");
            if (errno != EINTR) return system_error("receiving");
        }
    }

    Status send(Bytes datagram, const Endpoint& receiver) override {
        constexpr std::uint32_t kTimeoutMs = 1000;
        sockaddr_in address = to_address(receiver);
        EB_TRY(socket_.retry(POLLOUT, kTimeoutMs, "sending", [&] {
            return sendto(socket_.get(), datagram.data(), datagram.size(), MSG_DONTWAIT,
                          generic(address), sizeof address);
        }));
        return {};
    }

private:
    Status set_timeout(std::uint32_t timeout_ms) {
        timeval limit{};
        limit.tv_sec = timeout_ms / 1000;
        limit.tv_usec = static_cast<suseconds_t>(timeout_ms % 1000) * 1000;
        if (fcntl(socket_.get(), F_SETFL, 0) != 0 ||
            setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit) != 0) {
            return system_error("receiving");
        }
        timeout_ms_ = timeout_ms;
        return {};
    }

    Socket socket_;
    std::uint32_t timeout_ms_ = 0;
};

}  // namespace

Result<Endpoint> resolve(const char* host, std::uint16_t port) {
    addrinfo hints{};
    hints.ai_family = AF_INET;
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    if (getaddrinfo(host, nullptr, &hints, &found) != 0) {
        return failure("looking up the host", "it has no IPv4 address");
    }
    Endpoint endpoint = to_endpoint(*reinterpret_cast<const sockaddr_in*>(found->ai_addr));
    freeaddrinfo(found);
    endpoint.port = port;
    return endpoint;
}

Result<Owned<Stream>> connect(const Endpoint& peer, std::uint32_t timeout_ms) {
    constexpr const char* kStep = "connecting";
    Socket socket = EB_TRY(Socket::open(SOCK_STREAM));
    const int on = 1;
    if (setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0) {
        return system_error(kStep);
    }
    sockaddr_in address = to_address(peer);
    if (::connect(socket.get(), generic(address), sizeof address) != 0) {
        if (errno != EINPROGRESS) return system_error(kStep);
        EB_TRY(socket.wait(POLLOUT, timeout_ms, kStep));
        int code = 0;
        socklen_t size = sizeof code;
        getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &code, &size);
        if (code != 0) return system_error(kStep, code);
    }
    return make_owned<TcpStream>(std::move(socket), timeout_ms);
}

Result<Owned<DatagramSocket>> open_datagrams(const Endpoint& local) {
    Socket socket = EB_TRY(Socket::open(SOCK_DGRAM));
    sockaddr_in address = to_address(local);
    if (bind(socket.get(), generic(address), sizeof address) != 0) {
        return system_error("taking the port");
    }
    return make_owned<UdpSocket>(std::move(socket));
}

}  // namespace espbench::port
