// A bad network between the device program and a lab on 127.0.0.1. It has the lab's ports on
// another address of the loopback interface.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/lab_ports.hpp"

namespace espbench::test {

class Meddler {
public:
    static constexpr const char* kAddress = "127.0.0.2";

    enum class Way : std::uint8_t { to_lab, from_lab };
    struct Plan {
        // Is shown each piece of a connection, and how many bytes came before it. It may change the
        // piece, and returns false to cut the connection after it.
        std::function<bool(Way, std::size_t offset, std::string& piece)> stream{};
        // May change a datagram, and returns how often it arrives.
        std::function<int(std::size_t index, std::string& datagram)> datagram{};
    };

    static Plan flipping(Way way, std::size_t place) {
        return {[=](Way passing, std::size_t offset, std::string& piece) {
            if (passing == way && place - offset < piece.size()) piece[place - offset] ^= 0x10;
            return true;
        }};
    }

    static Plan cutting(Way way, std::size_t place) {
        return {[=](Way passing, std::size_t offset, std::string& piece) {
            if (passing != way || offset + piece.size() < place) return true;
            piece.resize(place - offset);
            return false;
        }};
    }

    Meddler(std::uint16_t block, Plan plan)
        : plan_(std::move(plan)),
          ports_{lab_port(block, LabService::control), lab_port(block, LabService::http)},
          listeners_{bound(SOCK_STREAM, ports_[0]), bound(SOCK_STREAM, ports_[1])},
          datagrams_(bound(SOCK_DGRAM, ports_[0])),
          acceptor_([this] { accept_all(); }) {}
    Meddler(const Meddler&) = delete;
    Meddler& operator=(const Meddler&) = delete;
    ~Meddler() {
        is_ending_ = true;
        acceptor_.join();
        for (const int socket : connections_) shutdown(socket, SHUT_RDWR);
        for (std::thread& pump : pumps_) pump.join();
        for (const int socket : connections_) close(socket);
        for (const int socket : {listeners_[0], listeners_[1], datagrams_}) close(socket);
    }

private:
    struct Address {
        Address(const char* host, std::uint16_t port) {
            value.sin_family = AF_INET;
            value.sin_port = htons(port);
            inet_pton(AF_INET, host, &value.sin_addr);
        }
        [[nodiscard]] const sockaddr* get() const {
            return reinterpret_cast<const sockaddr*>(&value);
        }

        sockaddr_in value{};
    };

    static int bound(int type, std::uint16_t port) {
        const int socket = ::socket(AF_INET, type, 0);
        const int much = 1 << 20;
        setsockopt(socket, SOL_SOCKET, type == SOCK_STREAM ? SO_REUSEADDR : SO_RCVBUF, &much,
                   sizeof much);
        if (bind(socket, Address(kAddress, port).get(), sizeof(sockaddr_in)) != 0 ||
            (type == SOCK_STREAM && listen(socket, SOMAXCONN) != 0))
            throw std::runtime_error("the meddler cannot take the lab's ports");
        return socket;
    }

    void accept_all() {
        while (!is_ending_) {
            std::array<pollfd, 2> watched{{{listeners_[0], POLLIN, 0}, {listeners_[1], POLLIN, 0}}};
            poll(watched.data(), watched.size(), 10);
            for (std::size_t i = 0; i < watched.size(); ++i) {
                if (watched[i].revents == 0) continue;
                const int device = accept(listeners_[i], nullptr, nullptr);
                const int lab = socket(AF_INET, SOCK_STREAM, 0);
                if (connect(lab, Address("127.0.0.1", ports_[i]).get(), sizeof(sockaddr_in)) != 0)
                    shutdown(device, SHUT_RDWR);
                connections_.insert(connections_.end(), {device, lab});
                pumps_.emplace_back([=, this] { pump(Way::to_lab, device, lab); });
                pumps_.emplace_back([=, this] { pump(Way::from_lab, lab, device); });
            }
        }
    }

    void pump(Way way, int from, int to) {
        std::size_t offset = 0;
        for (bool goes_on = true; goes_on;) {
            std::string piece(65536, '\0');
            const ssize_t size = recv(from, piece.data(), piece.size(), 0);
            if (size <= 0) break;
            piece.resize(static_cast<std::size_t>(size));
            if (way == Way::to_lab) pass_datagrams();
            goes_on = !plan_.stream || plan_.stream(way, offset, piece);
            send(to, piece.data(), piece.size(), MSG_NOSIGNAL);
            offset += static_cast<std::size_t>(size);
        }
        shutdown(to, SHUT_WR);
        // A sender goes on until it looks for an answer, and must not be left waiting for room.
        for (std::array<char, 4096> unwanted{};
             recv(from, unwanted.data(), unwanted.size(), 0) > 0;) {
        }
    }

    // Ahead of the question that follows them, as on one path.
    void pass_datagrams() {
        const std::scoped_lock lock(mutex_);
        for (;; ++passed_) {
            std::string datagram(2048, '\0');
            const ssize_t size = recv(datagrams_, datagram.data(), datagram.size(), MSG_DONTWAIT);
            if (size < 0) return;
            datagram.resize(static_cast<std::size_t>(size));
            for (int left = plan_.datagram ? plan_.datagram(passed_, datagram) : 1; left > 0;
                 --left) {
                sendto(datagrams_, datagram.data(), datagram.size(), 0,
                       Address("127.0.0.1", ports_[0]).get(), sizeof(sockaddr_in));
            }
        }
    }

    Plan plan_;
    std::array<std::uint16_t, 2> ports_;
    std::array<int, 2> listeners_;
    int datagrams_;
    std::mutex mutex_;
    std::size_t passed_ = 0;
    std::vector<int> connections_;
    std::list<std::thread> pumps_;
    std::atomic<bool> is_ending_ = false;
    std::thread acceptor_;
};

}  // namespace espbench::test
